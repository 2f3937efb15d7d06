import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { assessArtifact } from "../../src/artifacts/assess_artifact.ts";
import { readArtifactFile } from "../../src/artifacts/find_artifacts.ts";
import { OLD_CARD } from "../support/a2a.ts";
import { folder } from "../support/cli.ts";
import { indexOf, SKILL } from "../support/skill_index.ts";

const INDEX = "public/.well-known/agent-skills/index.json";
const SKILL_PATH = "public/skills/tides/SKILL.md";

async function assessIndex(files, base, index = INDEX) {
  using project = folder(files);
  const options = { baseUrl: base && new URL(base), siteFolder: project.path };
  const { observations } = await assessArtifact(index, await readArtifactFile(project.file(index)), options);
  const digest = observations.checks.find(({ rule }) => rule.id === "skill-index-digest");
  return { faults: observations.findings.map(({ rule }) => rule.id), outcome: digest.outcome, gaps: digest.gaps };
}

for (
  const [base, url, index = INDEX] of [
    ["https://example.com", "https://example.com/skills/tides/SKILL.md"],
    ["https://example.com", "//example.com/skills/tides/SKILL.md"],
    ["https://example.com", "/skills/tides/SKILL.md"],
    ["https://example.com", "../../skills/tides/SKILL.md"],
    ["https://example.com/docs", "https://example.com/docs/skills/tides/SKILL.md?v=2"],
    ["https://example.com/docs/", "/docs/skills/tides/SKILL.md"],
    ["https://example.com", "/skills/tides/SKILL.md", "public/skills/index.json"],
    ["https://example.com", "tides/SKILL.md", "public/skills/index.json"],
  ]
) {
  Deno.test(`under ${base}, ${url} in ${index} is read from the site's folder`, async () => {
    const assess = (skill) => assessIndex({ [index]: indexOf(url), ...skill && { [SKILL_PATH]: skill } }, base, index);
    assert.deepEqual(await assess(SKILL), { faults: [], outcome: "passed", gaps: undefined });
    assert.deepEqual((await assess(`${SKILL}More.\n`)).faults, ["skill-index-digest"]);
    assert.deepEqual((await assess(undefined)).faults, ["skill-index-target"]);
  });
}

Deno.test("an address outside the base URL is not read from the folder", async () => {
  for (const url of ["https://example.org/docs/skills/tides/SKILL.md", "/skills/tides/SKILL.md"]) {
    const seen = await assessIndex({ [INDEX]: indexOf(url), [SKILL_PATH]: SKILL }, "https://example.com/docs");
    assert.deepEqual([seen.faults, seen.outcome], [[], "not-verified"]);
    assert.match(seen.gaps[0].reason, /--follow does that$/);
  }
});

Deno.test("a file above the site's root is not the site's", async () => {
  const files = { [INDEX]: indexOf("/skills/tides/SKILL.md"), "skills/tides/SKILL.md": SKILL };
  assert.deepEqual((await assessIndex(files, "https://example.com")).faults, ["skill-index-target"]);
});

Deno.test("without a base URL, the report says that one would have the skill read", async () => {
  const seen = await assessIndex({
    [INDEX]: indexOf("https://example.com/skills/tides/SKILL.md"),
    [SKILL_PATH]: SKILL,
  });
  assert.equal(seen.outcome, "not-verified");
  assert.match(seen.gaps[0].reason, /--base-url/);
});

Deno.test("a card's key set is read from the site's folder", async () => {
  const header = { alg: "ES256", typ: "JOSE", kid: "current", jku: "https://example.com/keys.json" };
  const signature = { protected: Buffer.from(JSON.stringify(header)).toString("base64url"), signature: "A".repeat(86) };
  using site = folder({
    ".well-known/agent-card.json": JSON.stringify({ ...OLD_CARD, signatures: [signature] }),
    "keys.json": JSON.stringify({ keys: [{ kty: "EC", kid: "retired" }] }),
  });
  const card = await readArtifactFile(site.file(".well-known/agent-card.json"));
  async function saidWith(baseUrl) {
    const { findings, checks } = (await assessArtifact("card", card, { baseUrl })).observations;
    return [...findings.map(({ message }) => message), ...checks.map(({ reason }) => reason)].join("\n");
  }
  assert.match(await saidWith(new URL("https://example.com")), /has no key "current"/);
  assert.match(await saidWith(undefined), /--base-url/);
});
