import assert from "node:assert/strict";
import { EXAMPLE_CARD } from "../../src/artifacts/mcp/rules.ts";
import { CARD_TYPE } from "../../src/artifacts/mcp/shape.ts";
import { checkBytes } from "../support/artifact.ts";
import { HAS_CONSUMERS } from "../support/consumers.ts";
import { edited, everyEdit, makersSchema, mutationsOf } from "../support/mutations.ts";
import { property } from "../support/property.ts";

const setting = () => ({
  description: "The depot to ask.",
  format: "string",
  isRequired: false,
  isSecret: false,
  default: "east",
  placeholder: "east",
  choices: ["east", "west"],
  value: "west",
});
const RICH_CARD = {
  ...EXAMPLE_CARD,
  name: "org.example/parcels",
  title: "Parcels",
  websiteUrl: "https://example.org/parcels",
  repository: { url: "https://example.org/parcels.git", source: "gitlab", id: "12", subfolder: "mcp" },
  icons: [{ src: "data:image/png;base64,AAAA", mimeType: "image/png", sizes: ["any"], theme: "dark" }],
  remotes: [{
    type: "streamable-http",
    url: "https://example.org/mcp",
    variables: { depot: setting() },
    headers: [{ name: "X-Depot", ...setting(), variables: { depot: setting() } }],
    supportedProtocolVersions: ["2026-07-28"],
  }],
  _meta: { "org.example/plan": { seats: 3 } },
};
const VALUES = ["https://", "https://example.org/a b", "https://example.org/é", "{depot}/mcp", "{1st}/mcp", "sse"];

const accepts = makersSchema("server-card.schema.json", "#/$defs/ServerCard");
const ONLY_WITH_SCHEMA = { ignore: !HAS_CONSUMERS };

async function faultsOf(card) {
  const { findings } = await checkBytes(JSON.stringify(card), { type: CARD_TYPE });
  return [...findings].filter(({ severity }) => severity !== "note");
}

function assertAgreement(card, faults, edits) {
  const context = JSON.stringify({ edits, said: faults.map(({ message }) => message) });
  if (accepts(card)) assert.ok(faults.every(({ severity }) => severity !== "error"), context);
  else {assert.ok(
      faults.some(({ severity, message }) => severity === "error" || /refuses|shape/.test(message)),
      context,
    );}
}

Deno.test("a card with every member is clean", async () => {
  assert.deepEqual((await checkBytes(RICH_CARD, { type: CARD_TYPE })).findings.length, 0);
});

Deno.test("each edit that the makers' schema refuses is an error, bar the known few", ONLY_WITH_SCHEMA, async () => {
  for (const edit of everyEdit(RICH_CARD, VALUES)) {
    const card = edited(RICH_CARD, [edit]);
    const faults = await faultsOf(card);
    assertAgreement(card, faults, [edit]);
    if (accepts(card)) continue;
    const context = JSON.stringify(edit);
    // An object in the place of another may lack several members.
    if (edit.value?.constructor !== Object) assert.equal(faults.length, 1, context);
    const isLenient = edit.value === null || ["$schema", "description", "title"].includes(edit.path[0]);
    if (!isLenient) assert.ok(faults.some(({ severity }) => severity === "error"), context);
  }
});

property(
  "a card with several edits is judged as the makers' schema judges it",
  [mutationsOf(RICH_CARD, { values: VALUES, most: 3 })],
  async ({ document, edits }) => assertAgreement(document, await faultsOf(document), edits),
  ONLY_WITH_SCHEMA,
);
