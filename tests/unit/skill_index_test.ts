import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import * as fc from "fast-check";
import { zipSync } from "fflate";
import { checkBytes } from "../support/artifact.ts";
import { clientFor, serve, site, status } from "../support/http.ts";
import { property } from "../support/property.ts";

const $schema = "https://schemas.agentskills.io/discovery/0.2.0/schema.json";
const SKILL = "---\nname: tides\ndescription: >\n  Reads a\n  tide table.\n---\nLook it up.\n";
const digestOf = (content) => `sha256:${createHash("sha256").update(content).digest("hex")}`;
const LISTED = {
  name: "tides",
  description: "Reads a tide table.",
  type: "skill-md",
  url: "tides/SKILL.md",
  digest: digestOf(SKILL),
};
const indexOf = (changes) => ({ $schema, skills: [{ ...LISTED, ...changes }] });
const summary = ({ findings }) =>
  findings.map(({ severity, rule, pointer = "" }) => `${severity} ${rule.id} ${pointer}`);
const outcome = ({ checks }, id) => checks.find(({ rule }) => rule.id === id).outcome;

function checkAt(server, index, mayFollow = true) {
  const { origin } = new URL(server.url);
  const url = `${origin}/index.json`;
  return checkBytes(index, { name: url, url, route: [origin], client: clientFor(url), mayFollow });
}

async function check(index, file = SKILL) {
  await using server = await site({ "/tides/SKILL.md": file });
  return await checkAt(server, index);
}

Deno.test("a true index passes, and without --follow its skills are not verified", async () => {
  await using server = await site({ "/tides/SKILL.md": SKILL });
  const unfollowed = await checkAt(server, indexOf(), false);
  assert.equal(server.requests.length, 0);
  const followed = await checkAt(server, indexOf());
  assert.deepEqual([...summary(unfollowed), ...summary(followed)], []);
  for (const id of ["skill-index-target", "skill-index-digest", "skill-index-agreement", "skill-front-matter"]) {
    assert.equal(outcome(unfollowed, id), "not-verified");
    assert.equal(outcome(followed, id), "passed");
  }
});

const HEX = LISTED.digest.slice("sha256:".length);
const CASES = [
  ["a stale digest", { digest: digestOf("old") }, "error skill-index-digest /skills/0/digest", HEX],
  ["a bare digest", { digest: HEX.toUpperCase() }, "error skill-index-fields /skills/0/digest", LISTED.digest],
  ["a stand-in key", { digest: undefined, sha256: HEX }, "error skill-index-fields /skills/0/sha256", LISTED.digest],
  ["no digest", { digest: undefined }, "error skill-index-fields /skills/0", '"digest"'],
  ["no url", { url: undefined }, "error skill-index-fields /skills/0", '"url"'],
  ["no type", { type: undefined }, "error skill-index-fields /skills/0", '"type"'],
  ["no description", { description: undefined }, "error skill-index-fields /skills/0", '"description"'],
  ["a bad name", { name: "Tides" }, "error skill-index-fields /skills/0/name", '"tides"'],
  ["an unknown type", { type: "action" }, "error skill-index-fields /skills/0/type", "skill-md"],
  ["a misspelt type", { type: "SKILL.md" }, "error skill-index-fields /skills/0/type", "skill-md"],
  ["an empty type", { type: "" }, "error skill-index-fields /skills/0/type", "skill-md"],
  ["the other type", { type: "archive" }, "error skill-index-target /skills/0/type", "skill-md"],
  ["a dead url", { url: "gone.md" }, "error skill-index-target /skills/0/url", "404"],
  ["another name", { name: "waves" }, "warning skill-index-agreement /skills/0/name", '"tides"'],
  ["another description", { description: "d" }, "note skill-index-agreement /skills/0/description", "differs"],
];

for (const [title, changes, expected, words] of CASES) {
  Deno.test(`an index with ${title} gets one finding`, async () => {
    const result = await check(indexOf(changes));
    assert.deepEqual(summary(result), [expected]);
    assert.ok(`${result.findings[0].message} ${result.findings[0].fix}`.includes(words));
  });
}

Deno.test("a page or a refusal in place of a skill leaves its digest not verified", async () => {
  const page = await check(indexOf(), "<!doctype html><p>Hello");
  assert.deepEqual(summary(page), ["warning skill-index-target /skills/0/url"]);
  const refused = await check(indexOf(), status(403));
  assert.deepEqual(summary(refused), []);
  for (const result of [page, refused]) assert.equal(outcome(result, "skill-index-digest"), "not-verified");
});

Deno.test("a broken skill is reported once, in its own file", async () => {
  const [listed] = indexOf({ digest: digestOf("# Tides") }).skills;
  const result = await check({ $schema, skills: [listed, listed] }, "# Tides");
  assert.deepEqual(summary(result), ["error skill-front-matter "]);
  assert.match(result.findings[0].document, /tides\/SKILL\.md$/);
});

Deno.test("an unknown version is an error, and version 0.1 is read by its files", async () => {
  const unknown = await check({ ...indexOf({ digest: digestOf("old") }), $schema: "0.3" });
  assert.deepEqual(summary(unknown), [
    "error skill-index-version /$schema",
    "error skill-index-digest /skills/0/digest",
  ]);
  const old = await check({ skills: [{ name: "tides", description: LISTED.description, files: ["SKILL.md"] }] });
  assert.deepEqual(summary(old), ["warning skill-index-version "]);
  assert.equal(outcome(old, "skill-name"), "passed");
  assert.equal(outcome(old, "skill-index-digest"), "not-verified");
});

Deno.test("a listed archive must hold SKILL.md at its root", async () => {
  for (const [path, verdict] of [["SKILL.md", "pass"], ["tides/SKILL.md", "fail"]]) {
    const zip = zipSync({ [path]: new TextEncoder().encode(SKILL) });
    const result = await check(indexOf({ type: "archive", digest: digestOf(zip) }), () => new Response(zip));
    assert.equal(result.verdict, verdict);
    assert.equal(outcome(result, "skill-index-digest"), "passed");
  }
});

Deno.test("listed skills are fetched concurrently", async () => {
  let release;
  const bothAsked = new Promise((resolve) => release = resolve);
  await using server = await serve(async () => {
    if (server.requests.length === 2) release();
    await bothAsked;
    return new Response(SKILL);
  });
  const result = await checkAt(server, { $schema, skills: ["a.md", "b.md"].map((url) => ({ ...LISTED, url })) });
  assert.equal(outcome(result, "skill-index-digest"), "passed");
});

Deno.test("skills past the limit are not verified", async () => {
  const result = await check({ $schema, skills: Array(10_001).fill(LISTED) });
  assert.equal(outcome(result, "skill-index-digest"), "not-verified");
});

const anyListing = fc.dictionary(fc.constantFrom(...Object.keys(LISTED), "sha256", "files"), fc.jsonValue());
const anySkills = fc.oneof(fc.jsonValue(), fc.array(fc.oneof(anyListing, fc.jsonValue()), { maxLength: 3 }));
property("any index gets a verdict", [anySkills, fc.constantFrom($schema, undefined)], async (skills, version) => {
  const { findings } = await checkBytes({ $schema: version, skills }, { name: "agent-skills/index.json" });
  assert.ok(findings.length > 0 || skills.length === 0);
  for (const { fix } of findings) assert.ok(fix);
});
