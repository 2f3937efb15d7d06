import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import { gzipSync } from "fflate";
import { ARCHIVE_LIMITS } from "../../src/artifacts/archive/member.ts";
import { EXAMPLE_SKILL } from "../../src/artifacts/content_rules.ts";
import { Inspection } from "../../src/artifacts/inspection.ts";
import { checkSkillArchive } from "../../src/artifacts/skills/skill_archive.ts";
import { TextDocument } from "../../src/document/document.ts";
import { Recorder } from "../../src/engine/recorder.ts";
import { concat, utf8 } from "../../src/io/streams.ts";
import { checkOf, findingsOf, PACKERS, statusOf, tarHeaderOf, tarOf, zipOf } from "../support/archives.ts";
import { checkBytes } from "../support/artifact.ts";

const SKILL = ["SKILL.md", EXAMPLE_SKILL];
const WRAPPED = ["tides/SKILL.md", EXAMPLE_SKILL];
const FOLDER = { type: "directory" };
const link = (linkname) => ({ type: "symlink", linkname });
const check = (bytes, kind, options) =>
  checkBytes(bytes, { name: "a", type: `application/agent-skills+${kind}`, ...options });

const UNSAFE = ["error skill-archive-paths"];
const UNREADABLE = ["error skill-archive-readable"];
const LAYOUTS = {
  "a skill at the root": [[SKILL, ["notes/a..b.md", ""]], []],
  "./ prefixes": [[["./", FOLDER], ["./SKILL.md", EXAMPLE_SKILL]], []],
  "a wrapper and clutter": [
    [["tides/", FOLDER], WRAPPED, ["__MACOSX/tides/._SKILL.md", "x"], [".DS_Store", "x"], ["._tides", "x"]],
    ["note skill-archive-layout"],
  ],
  "a misnamed wrapper": [[["sea/SKILL.md", EXAMPLE_SKILL]], ["note skill-archive-layout", "warning skill-folder"]],
  "two wrappers": [[["dist/tides/SKILL.md", EXAMPLE_SKILL]], ["error skill-archive-layout"]],
  "a wrapper with a sibling": [[WRAPPED, ["README.md", ""]], ["error skill-archive-layout"]],
  "skill.md": [[["skill.md", EXAMPLE_SKILL]], ["error skill-archive-layout"]],
  "no members": [[], ["error skill-archive-layout"]],
  "..": [[SKILL, ["a/../../x", ""]], UNSAFE],
  "..\\": [[SKILL, ["..\\x", ""]], UNSAFE],
  ".. in clutter": [[SKILL, ["__MACOSX/../../x", ""]], UNSAFE],
  "an absolute SKILL.md": [[["/SKILL.md", EXAMPLE_SKILL]], UNSAFE],
  "a drive": [[SKILL, ["C:\\x", ""]], UNSAFE],
  "a backslash": [[SKILL, ["notes\\a.md", ""]], ["warning skill-archive-paths"]],
  "a repeated member": [[["./SKILL.md", "junk"], SKILL], ["error skill-front-matter", "warning skill-archive-paths"]],
  "links inside": [[["docs/a.md", EXAMPLE_SKILL], ["docs/b", link("../docs/a.md")], ["SKILL.md", link("docs/b")]], []],
  "a link that climbs out": [[SKILL, ["a/b", link("../../x")]], UNSAFE],
  "an absolute link with a member under it": [[SKILL, ["a", link("/x")], ["a/b", ""]], UNSAFE],
  "a link that leaves through another": [[SKILL, ["a", link(".")], ["b", link("a/..")]], UNSAFE],
  "a link stored under another": [[SKILL, ["a", link(".")], ["a/b", link("..")]], UNSAFE],
  "a circle of links": [[SKILL, ["a", link("b")], ["b", link("a")]], UNSAFE],
  "a link out of the wrapper": [[WRAPPED, ["tides/a", link("../x")]], ["note skill-archive-layout", ...UNSAFE]],
};

function assertNotVerified(result, reason) {
  assert.deepEqual(findingsOf(result), []);
  assert.equal(statusOf(result, "artifact/skills"), "not-verified");
  assert.match(JSON.stringify(checkOf(result, "skill-archive-readable").gaps), reason);
}

for (const [kind, pack] of Object.entries(PACKERS)) {
  for (const [what, [members, expected]] of Object.entries(LAYOUTS)) {
    Deno.test(`${kind}: ${what}`, async () => {
      assert.deepEqual(findingsOf(await check(await pack(members), kind)).sort(), expected.toSorted());
    });
  }

  Deno.test(`${kind}: a skill is recognised, and findings name its member`, async () => {
    const sound = await checkBytes(await pack([SKILL]));
    assert.equal(statusOf(sound, "artifact/skills"), "passed");
    assert.equal(sound.facts.name, "tides");
    const { findings } = await check(await pack([["tides/SKILL.md", "No front matter."]]), kind);
    assert.equal(findings.find(({ severity }) => severity === "error").document, "a!/tides/SKILL.md");
  });

  Deno.test(`${kind}: every cut is an error`, async () => {
    const bytes = await pack([SKILL]);
    for (let length = 4; length < bytes.length; length++) {
      assert.deepEqual(findingsOf(await check(bytes.slice(0, length), kind)), UNREADABLE, `${length} bytes`);
    }
  });

  Deno.test(`${kind}: a changed byte never changes a skill unnoticed`, async () => {
    const sound = await pack([SKILL]);
    assert.equal((await check(sound, kind)).verdict, "pass");
    const changes = fc.asyncProperty(fc.nat(sound.length - 1), fc.integer({ min: 1, max: 255 }), async (at, mask) => {
      const result = await check(sound.with(at, sound[at] ^ mask), kind);
      if (result.verdict === "fail" || statusOf(result, "artifact/skills") === "not-verified") return;
      assert.deepEqual(result.facts, { name: "tides", description: "Reads a tide table." });
    });
    await fc.assert(changes, { seed: 1, numRuns: 300 });
  });

  Deno.test(`${kind}: what is past a limit is not verified`, async () => {
    const many = Array.from({ length: ARCHIVE_LIMITS.members }, (_, index) => [`f${index}`, ""]);
    assertNotVerified(await check(await pack([SKILL, ...many], { level: 0 }), kind), /more members/);
    assertNotVerified(await check(await pack([SKILL, ["a/".repeat(70) + "b", ""]]), kind), /path beyond/);
  });
}

/** Changes a field of the last member's header in the central directory. */
function patched(zip, offset, value) {
  const bytes = Buffer.from(zip);
  bytes.writeUInt32LE(value, bytes.lastIndexOf("PK\x01\x02") + offset);
  return new Uint8Array(bytes);
}

Deno.test("a zip member with a wrong checksum, size, name or a password is an error", async () => {
  for (const level of [0, 6]) {
    const zip = zipOf([SKILL, ["notes.md", "x".repeat(5000)]], { level });
    for (const [offset, value] of [[16, 1], [24, 10], [24, 6000], [46, 0x61616161], [8, 1], [42, 1e6]]) {
      assert.deepEqual(findingsOf(await check(patched(zip, offset, value), "zip")), UNREADABLE, `at ${offset}`);
    }
  }
});

Deno.test("bombs and unknown compression methods are not verified", async () => {
  assertNotVerified(await check(patched(zipOf([SKILL]), 24, 2 ** 31), "zip"), /64 MiB/);
  assertNotVerified(await check(patched(zipOf([SKILL]), 10, 12), "zip"), /method 12/);
  const mebibyte = new Uint8Array(2 ** 20);
  const opening = tarHeaderOf("filler", 4000 * mebibyte.length);
  const gigabytes = concat([gzipSync(opening), ...Array(4000).fill(gzipSync(mebibyte))]);
  assertNotVerified(await check(gigabytes, "gzip"), /64 MiB/);
});

Deno.test("gzip data needs a true checksum and a whole tar, and may be padded", async () => {
  const tar = await tarOf([SKILL]);
  const gzip = gzipSync(tar);
  for (const bytes of [gzip.with(-6, gzip.at(-6) ^ 1), gzipSync(tar.slice(0, 600)), gzipSync(utf8(EXAMPLE_SKILL))]) {
    assert.deepEqual(findingsOf(await check(bytes, "gzip")), UNREADABLE);
  }
  assert.deepEqual(findingsOf(await check(concat([gzip, new Uint8Array(2000)]), "gzip")), []);
});

Deno.test("a tar that HTTP has unpacked is checked", async () => {
  const result = await check(await tarOf([SKILL, ["../x", ""]]), "gzip", { headers: new Headers() });
  assert.deepEqual(findingsOf(result), UNSAFE);
});

Deno.test("a hard link starts from the top of the archive", async () => {
  const withLink = async (linkname) =>
    findingsOf(await check(await PACKERS.gzip([SKILL, ["a/b", { type: "link", linkname }]]), "gzip"));
  assert.deepEqual(await withLink("./SKILL.md"), []);
  assert.deepEqual(await withLink("../SKILL.md"), UNSAFE);
});

Deno.test("a wrapper folder is an error where the root is wanted", async () => {
  const recorder = new Recorder("a", []);
  const inspection = new Inspection(recorder, {}, { document: new TextDocument("a", ""), address: "a" });
  await checkSkillArchive({ name: "a", shape: "zip", bytes: zipOf([WRAPPED]) }, inspection, { isListed: true });
  assert.deepEqual(findingsOf(recorder.observations()), ["error skill-archive-layout"]);
});

Deno.test("a gzip header or a run of streams past its limit is not verified", async () => {
  const tar = await tarOf([SKILL]);
  assertNotVerified(await check(gzipSync(tar, { filename: "a".repeat(2 ** 19) }), "gzip"), /gzip header past/);
  const empty = gzipSync(new Uint8Array());
  assertNotVerified(await check(concat([gzipSync(tar), ...Array(10_001).fill(empty)]), "gzip"), /limit of 10,000/);
});
