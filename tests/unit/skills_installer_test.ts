import assert from "node:assert/strict";
import { concat, utf8 } from "../../src/io/streams.ts";
import { INDEX_SCHEMA } from "../../src/artifacts/skills/index_rules.ts";
import { findingsOf, PACKERS, tarOf, zipOf } from "../support/archives.ts";
import { checkBytes } from "../support/artifact.ts";
import { clientFor, site } from "../support/http.ts";
import { installSkills } from "../support/skills_installer.ts";
import { sha256 } from "../support/trust.ts";

const FOLDER = "/.well-known/agent-skills";
const description = "Reads a tide table.";
const textOf = (name) => `---\nname: ${name}\ndescription: ${description}\n---\nLook it up.\n`;
const served = (body, type) => () => new Response(body, { headers: { "content-type": type } });
const DROPPED = ["error skill-index-installer"];
const WARNED = ["warning skill-index-installer"];

function check(server, index, type = "application/json") {
  const { origin } = new URL(server.url);
  const url = `${origin}${FOLDER}/index.json`;
  const headers = new Headers({ "content-type": type });
  return checkBytes(index, { name: url, url, headers, route: [origin], client: clientFor(url), mayFollow: true });
}

const tar = (...others) => (skill) => PACKERS.gzip([["SKILL.md", skill], ...others]);
const zip = (...others) => (skill) => zipOf([["SKILL.md", skill], ...others]);
const many = (count) => Array.from({ length: count }, (_, n) => [`${n}.txt`, ""]);
const LINK = ["copy.md", { type: "symlink", linkname: "SKILL.md" }];
const GZIP = "application/gzip", ZIP = "application/zip";
const patchedZip = (patch) => (skill) => {
  const bytes = zip()(skill);
  patch(bytes, bytes.length - 22 - 46 - "SKILL.md".length);
  return bytes;
};

// By the skill's name: how it is packed, its Content-Type, whether it is installed, our findings, and other fields.
const SKILLS = {
  "plain": [utf8, "text/markdown; charset=utf-8", true, []],
  "plain-untyped": [utf8, "application/octet-stream", true, ["warning skill-index-content-type"]],
  "tar": [tar(["docs/", { type: "directory" }], ["docs/a.md", "a"]), GZIP, true, []],
  "tar-untyped": [tar(), "application/x-tar", true, ["warning skill-index-content-type"]],
  "tar-dot": [(skill) => PACKERS.gzip([["./SKILL.md", skill]]), GZIP, false, DROPPED],
  "tar-backslash": [tar(["docs\\a.md", "a"]), GZIP, false, ["error skill-archive-paths"]],
  "zip-backslash": [zip(["docs\\a.md", "a"]), ZIP, true, ["warning skill-archive-paths"]],
  "spaced": [(skill) => zip()(skill.replace("---", "--- ")), ZIP, false, ["error skill-front-matter"]],
  "returns": [(skill) => zip()(skill.replaceAll("\n", "\r")), ZIP, false, ["error skill-front-matter"]],
  "numbered": [(skill) => tar()(skill.replace(description, "7")), GZIP, false, ["error skill-description"]],
  "new-type": [utf8, "text/plain", false, ["error skill-index-fields"], { type: "markdown" }],
  "tar-link": [tar(LINK), GZIP, false, DROPPED],
  "tar-hard-link": [tar(["copy.md", { type: "link", linkname: "SKILL.md" }]), GZIP, false, DROPPED],
  "tar-link-out": [tar(["a", { type: "symlink", linkname: "../a" }]), GZIP, false, ["error skill-archive-paths"]],
  "tar-crowded": [tar(...many(1000)), GZIP, false, DROPPED],
  "tar-long-name": [tar([`${"n".repeat(120)}.md`, "a"]), GZIP, true, WARNED],
  "tar-long-path": [tar([`${"d".repeat(80)}/${"n".repeat(80)}.md`, "a"]), GZIP, true, []],
  "tar-typed-zip": [tar(), ZIP, false, DROPPED],
  "tar-named-zip": [tar(), GZIP, false, DROPPED, { url: "tar.zip" }],
  "tar-bare": [(skill) => tarOf([["SKILL.md", skill]]), GZIP, false, DROPPED],
  "zip": [zip(["docs/a.md", "a"]), ZIP, true, []],
  "zip-dot": [(skill) => zipOf([["./SKILL.md", skill]]), ZIP, true, []],
  "zip-link": [zip(LINK), ZIP, false, DROPPED],
  "zip-crowded": [zip(...many(999), ["docs/", { type: "directory" }]), ZIP, false, DROPPED],
  "zip-padded": [(skill) => concat([zip()(skill), new Uint8Array(9)]), ZIP, false, DROPPED],
  "zip-flags": [patchedZip((bytes) => bytes[7] ^= 8), ZIP, false, DROPPED],
  "zip-pipe": [patchedZip((bytes, listing) => bytes[listing + 41] = 0x10), ZIP, false, DROPPED],
  "emoji": [utf8, "text/plain", false, [...DROPPED, "note skill-index-agreement"], { description: "🌊".repeat(513) }],
};

Deno.test("we speak of each listed skill that the real installer drops, and fail none that it takes", async () => {
  const routes = {};
  const skills = [];
  for (const [name, [pack, contentType, , , fields]] of Object.entries(SKILLS)) {
    const bytes = await pack(textOf(name));
    const type = pack === utf8 ? "skill-md" : "archive";
    skills.push({ name, description, type, url: name, digest: sha256(bytes), ...fields });
    routes[`${FOLDER}/${skills.at(-1).url}`] = served(bytes, contentType);
  }
  await using server = await site({ ...routes, [`${FOLDER}/index.json`]: { $schema: INDEX_SCHEMA, skills } });
  const installed = await installSkills(new URL(server.url).origin);
  assert.equal(installed.code, 0, installed.output);
  assert.deepEqual(installed.skills.zip, { "SKILL.md": textOf("zip"), "docs/a.md": "a" });
  assert.ok(!(`${"n".repeat(120)}.md` in installed.skills["tar-long-name"]));
  for (const skill of skills) {
    const [, , isInstalled, findings] = SKILLS[skill.name];
    const ours = findingsOf(await check(server, { $schema: INDEX_SCHEMA, skills: [skill] }));
    assert.deepEqual([skill.name, skill.name in installed.skills, ours.sort()], [
      skill.name,
      isInstalled,
      findings.toSorted(),
    ]);
  }
});

Deno.test("an index of version 0.1 needs sound files in every skill", async () => {
  await using server = await site({ [`${FOLDER}/tides/SKILL.md`]: textOf("tides"), [`${FOLDER}/tides/a.md`]: "a" });
  const findingsFor = async (fields) =>
    findingsOf(await check(server, { skills: [{ name: "tides", description, ...fields }] })).sort();
  const OLD = "warning skill-index-version";
  assert.deepEqual(await findingsFor({ files: ["skill.md", "a.md"], url: "elsewhere" }), [OLD]);
  assert.deepEqual(await findingsFor({ files: ["SKILL.md", "gone.md"] }), [...WARNED, OLD]);
  for (
    const files of [[], null, "SKILL.md", ["./SKILL.md"], ["/SKILL.md"], ["SKILL.md", "a..b"], [{ path: "SKILL.md" }]]
  ) {
    assert.deepEqual(await findingsFor({ files }), ["error skill-index-fields", OLD]);
  }
  const current = { type: "skill-md", url: "tides/SKILL.md", digest: sha256(textOf("tides")) };
  assert.deepEqual(await findingsFor(current), ["error skill-index-version"]);
  assert.deepEqual(await findingsFor({}), ["error skill-index-version"]);
  const skills = [{ name: "tides", description, files: ["SKILL.md"] }];
  const labelled = await check(server, { $schema: INDEX_SCHEMA.replace("0.2.0", "0.1.0"), skills });
  assert.deepEqual(findingsOf(labelled), ["error skill-index-version"]);
  assert.match(labelled.findings[0].fix, /^delete "\$schema"/);
});

Deno.test("a url with a user name is an error", async () => {
  const skill = { name: "tides", description, type: "skill-md", url: "http://me@127.0.0.1/a", digest: sha256("") };
  assert.deepEqual(findingsOf(await checkBytes({ $schema: INDEX_SCHEMA, skills: [skill] })), DROPPED);
});

Deno.test("an index is served as JSON", async () => {
  await using server = await site({});
  const index = { $schema: INDEX_SCHEMA, skills: [] };
  assert.deepEqual(findingsOf(await check(server, index, "Application/JSON; charset=utf-8")), []);
  assert.deepEqual(findingsOf(await check(server, index, "text/plain")), ["warning skill-index-content-type"]);
});
