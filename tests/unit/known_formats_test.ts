import assert from "node:assert/strict";
import { evidentType } from "../../src/ard/model/evident_type.ts";
import { classifyType } from "../../src/ard/model/media_type.ts";
import { plainNameOf } from "../../src/ard/model/type_names.ts";
import { ARTIFACT_FORMATS } from "../../src/artifacts/formats.ts";
import { isMeantForKnownFormat, KNOWN_FORMATS } from "../../src/artifacts/known_formats.ts";
import { ROOT } from "../support/cli.ts";

Deno.test("every known format has checks, a standard type and a plain name", () => {
  const known = Object.values(KNOWN_FORMATS);
  assert.deepEqual(ARTIFACT_FORMATS.map(({ title }) => title), known.map(({ title }) => title));
  for (const { types, plainName } of known.filter(({ types }) => types.length > 0)) {
    assert.equal(classifyType(types[0]).kind, "standard");
    for (const type of types) assert.deepEqual([plainNameOf(type), isMeantForKnownFormat(type)], [plainName, true]);
  }
});

Deno.test("other types have plain names too, or none", () => {
  const types = [
    'text/markdown; profile="urn:air:agent-skills"',
    "text/markdown",
    "application/ai-catalog+json",
    "a/b",
  ];
  assert.deepEqual(types.map(plainNameOf), ["Skill", "Document", "Catalog", undefined]);
  assert.equal(isMeantForKnownFormat("application/json"), false);
});

Deno.test("an address or inline data shows the format behind a generic type", () => {
  const card = { skills: [], defaultInputModes: [] };
  for (
    const [entry, subtype] of [
      [{ url: "https://example.com/skills/a.tgz?v=1" }, "agent-skills+gzip"],
      [{ url: "https://example.com/ard.json" }, "ai-catalog+json"],
      [{ data: card }, "a2a-agent-card+json"],
      [{ data: { ...card, $schema: "https://example.com/server-card.json" } }, "mcp-server-card+json"],
    ]
  ) assert.equal(evidentType("application/json", entry), `application/${subtype}`);
  assert.equal(evidentType("application/json", { url: "https://example.com/agent.json" }), undefined);
});

Deno.test("the list of formats loads no checks", () => {
  const source = Deno.readTextFileSync(`${ROOT}/src/artifacts/known_formats.ts`);
  const loaded = [...source.matchAll(/^import (?!type)[^;]*"(.*)";/gm)].map(([, path]) => path);
  assert.deepEqual(loaded, ["../document/json/value.ts"]);
});
