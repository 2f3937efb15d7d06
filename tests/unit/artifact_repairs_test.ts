import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import * as fc from "fast-check";
import { fixArtifacts } from "../../src/artifacts/fix_artifacts.ts";
import { repairArtifact } from "../../src/artifacts/repair_artifact.ts";
import { readFrontMatter } from "../../src/artifacts/skills/front_matter.ts";
import { LEFT_FOR_SIGNER } from "../../src/document/repair_rounds.ts";
import { utf8 } from "../../src/io/streams.ts";
import { folder, ruleIds } from "../support/cli.ts";
import { property, soup } from "../support/property.ts";
import { indexOf, SKILL } from "../support/skill_index.ts";

const textOf = (bytes) => new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
const skillWith = (lines) => `---\nname: tides\n${lines}\n---\n\nNote: ask for the port.\n`;
const repaired = (text, options, name = "tides/SKILL.md") => repairArtifact({ name, bytes: utf8(text) }, options);
const fixed = async (...given) => textOf((await repaired(...given)).bytes);

Deno.test("a value with a colon is quoted, and nothing else", async () => {
  for (
    const [before, after] of [
      ['description: Use when: "C:\\x" é😀  ', 'description: "Use when: \\"C:\\\\x\\" é😀"  '],
      ["description: Tides.\n\n  Use when: asked", 'description: "Tides.\n\n  Use when: asked"'],
      ["description: |\n  a: b: c\nlicense: See:", 'description: |\n  a: b: c\nlicense: "See:"'],
      ["description: a # b: c\nmetadata:\n  x: y: z\n  v: w", 'description: a # b: c\nmetadata:\n  x: "y: z"\n  v: w'],
    ]
  ) assert.equal(await fixed(skillWith(before)), skillWith(after));
});

Deno.test("a value that may hold a comment or a field is quoted only on request", async () => {
  for (const value of ["Use when: asked # shorten", "Tides\n  license: MIT"]) {
    const text = skillWith(`description: ${value}`);
    assert.equal(await fixed(text), text);
    assert.equal(await fixed(text, { includesSuggested: true }), skillWith(`description: "${value}"`));
  }
});

Deno.test("front matter that quotes would not mend is left", async () => {
  for (
    const lines of ["description: a\nmetadata: author: me", "description: a: b\nlicense: [", 'description: "a": b']
  ) {
    assert.equal(await fixed(skillWith(lines), { includesSuggested: true }), skillWith(lines));
  }
});

const slips = fc.record({
  before: fc.constantFrom("", "\ufeff", "\n", "\ufeff \n"),
  padding: fc.constantFrom("", " ", "\t "),
  lineEnd: fc.constantFrom("\n", "\r\n"),
});
const dressed = (text, { before, padding, lineEnd }) =>
  (before + text.replace("---", `---${padding}`)).replaceAll("\n", lineEnd);
const words = fc.array(
  fc.constantFrom("when:", "a", '"b"', "it's", "\\n", "é😀", "x:y", "C#", "[1]", "$&", "\n  Then"),
);

property(
  "a repaired skill has no error, keeps its values, and is repaired no further",
  [words, slips],
  async (chosen, slip) => {
    const value = ["Use", ...chosen].join(" ");
    const { bytes, observations } = await repaired(dressed(skillWith(`description: ${value}\nlicense: MIT`), slip));
    assert.deepEqual(observations.findings.filter(({ rule }) => rule.id === "skill-front-matter"), []);
    assert.deepEqual(ruleIds(observations, "error"), []);
    const { fields, text, bodyStart } = await readFrontMatter({ name: "SKILL.md", bytes });
    assert.deepEqual(fields, { name: "tides", description: value.replace(/\s+/g, " "), license: "MIT" });
    assert.equal(text.slice(bodyStart), "\n\nNote: ask for the port.\n".replaceAll("\n", slip.lineEnd));
    assert.deepEqual((await repaired(textOf(bytes))).rounds, []);
  },
);

const noise = soup([": ", "\n", "\n  ", " #", '"', "'", "\\", "|", "- ", "a", "license: ", "metadata:", "[", "\t"]);

property("no repair of any front matter adds an error or drops a character", [noise, slips], async (value, slip) => {
  const text = dressed(skillWith(`description: Use ${value}`), slip);
  const options = { includesSuggested: true };
  const before = (await repaired(text, { only: new Set() })).observations;
  const { bytes, observations } = await repaired(text, options);
  // Front matter that could not be read may prove to have other faults.
  const allowed = before.findings.some(({ blocks }) => blocks) ? undefined : ruleIds(before, "error");
  if (allowed) assert.deepEqual(ruleIds(observations, "error").filter((id) => !allowed.includes(id)), []);
  const content = (whole) => whole.replace(/[\s"\\]/g, "");
  assert.equal(content(textOf(bytes)), content(textOf(utf8(text))));
  assert.deepEqual((await repaired(textOf(bytes), options)).rounds, []);
});

Deno.test("a card loses its byte order mark unless it is signed", async () => {
  const card = (signatures) => JSON.stringify({ name: "Tides", protocolVersion: "0.3.0", skills: [], signatures });
  assert.equal(await fixed(`\ufeff${card([])}`, {}, "agent-card.json"), card([]));
  const signed = `\ufeff${card([{ protected: "e30", signature: "AA" }])}`;
  const { rounds, observations } = await repaired(signed, { includesSuggested: true }, "agent-card.json");
  assert.deepEqual(rounds, []);
  assert.ok(observations.findings.some(({ fix }) => fix?.endsWith(LEFT_FOR_SIGNER)));
});

const INDEX = ".well-known/agent-skills/index.json";
const LISTED = ".well-known/agent-skills/tides/SKILL.md";
const MARKED = `\ufeff${SKILL}`;
const index = (skill) => indexOf("tides/SKILL.md", skill);

async function fix(site, ...names) {
  const heard = [];
  await fixArtifacts(names.map((name) => ({ path: site.file(name) })), {}, {
    onUnwritable: () => heard.push("unwritable"),
    onPinned: () => heard.push("pinned"),
  });
  return { heard, skill: site.read(LISTED), index: site.read(INDEX) };
}

property("an index gets the digest of its repaired skill", [slips, fc.boolean()], async (slip, isStale) => {
  const skill = dressed(SKILL, slip);
  using site = folder({ [INDEX]: index(isStale ? "older" : skill), [LISTED]: skill });
  const clean = SKILL.replaceAll("\n", slip.lineEnd);
  for (let run = 0; run < 2; run++) {
    assert.deepEqual(await fix(site, INDEX, LISTED), { heard: [], skill: clean, index: index(clean) });
  }
}, { runs: 20 });

Deno.test("a digest stays when its url leads to another skill", async () => {
  using site = folder({ [INDEX]: index(SKILL), [LISTED]: SKILL.replace("tides", "winds") });
  assert.equal((await fix(site, INDEX)).index, index(SKILL));
});

Deno.test("a skill stays when its index is not repaired with it", async () => {
  using site = folder({ [INDEX]: index(MARKED), [LISTED]: MARKED });
  assert.deepEqual(await fix(site, LISTED), { heard: ["pinned"], skill: MARKED, index: index(MARKED) });
});

Deno.test("a manifest's digest of a skill or of its index keeps both as they are", async () => {
  for (const [algorithm, covered] of [["sha256", MARKED], ["sha512", index(MARKED)]]) {
    const subject = { digest: `${algorithm}:${createHash(algorithm).update(covered).digest("hex")}` };
    const manifest = JSON.stringify({ entries: [{ trustManifest: { subject, signature: "e30..AA" } }] });
    using site = folder({ [INDEX]: index(MARKED), [LISTED]: MARKED, ".well-known/ard.json": manifest });
    const after = await fix(site, INDEX, LISTED);
    assert.deepEqual([after.skill, after.index], [MARKED, index(MARKED)]);
    assert.ok(after.heard.includes("pinned"));
  }
});

Deno.test("an index keeps its digest when the skill cannot be written", async () => {
  using site = folder({ [INDEX]: index(MARKED), [LISTED]: MARKED });
  Deno.chmodSync(site.file(LISTED), 0o444);
  assert.deepEqual(await fix(site, INDEX, LISTED), { heard: ["unwritable"], skill: MARKED, index: index(MARKED) });
});

Deno.test("a skill stays when its index is read-only", async () => {
  using site = folder({ [INDEX]: index(MARKED), [LISTED]: MARKED });
  Deno.chmodSync(site.file(INDEX), 0o444);
  assert.deepEqual(await fix(site, INDEX, LISTED), {
    heard: ["unwritable", "pinned"],
    skill: MARKED,
    index: index(MARKED),
  });
});
