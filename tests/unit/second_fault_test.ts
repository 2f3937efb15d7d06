import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { gzipSync } from "node:zlib";
import * as fc from "fast-check";
import { concat } from "../../src/io/streams.ts";
import { findingsOf, statusOf, tarHeaderOf, tarOf, zipOf } from "../support/archives.ts";
import { checkBytes } from "../support/artifact.ts";
import { property } from "../support/property.ts";

// A worse file never gets a milder verdict than a bad one.

const MIB = 2 ** 20;
const NAME = "name: tides\n";
const DESCRIPTION = "description: Reads a tide table.\n";
const skillOf = (fields, body = "") => `---\n${fields}---\n${body}`;
const SKILL = skillOf(NAME + DESCRIPTION);
const BAD_SKILL = skillOf(`name: Tide Tables\n${DESCRIPTION}`);
const PLUGIN = JSON.stringify({ $schema: "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json", name: "kit" });
const link = (linkname) => ({ type: "symlink", linkname });

const SOUND = { skills: [["SKILL.md", SKILL]], plugins: [["plugin.json", PLUGIN]] };
const BAD_PATHS = [
  ["../../up.txt", ""],
  ["/up.txt", ""],
  [`../${"a/".repeat(70)}up.txt`, ""],
  ["out", link("../x")],
  ["out", link("../".repeat(70))],
];
const FAILING = Object.entries({
  skills: [[["SKILL.md", BAD_SKILL]], [["README.md", ""]]],
  plugins: [
    [["plugin.json", "{"]],
    [[".claude-plugin/plugin.json", "{"]],
    [...SOUND.plugins, ["skills/tides/SKILL.md", BAD_SKILL]],
    [...SOUND.plugins, ["mcp.json", "{}"]],
  ],
}).flatMap(([kind, broken]) =>
  [...broken, ...BAD_PATHS.map((member) => [...SOUND[kind], member])].map((members) => ({ kind, members }))
);

const ZEROS = gzipSync(new Uint8Array(MIB));
const MANY = Array.from({ length: 10_001 }, (_, index) => [`f${index}`, ""]);
const MANY_IN_TAR = gzipSync(concat(MANY.map(([name]) => tarHeaderOf(name, 0))));

/** Sets a field of the member "filler" in a zip's central directory. */
function withFiller(members, offset, value) {
  const bytes = Buffer.from(zipOf(members));
  bytes.writeUInt32LE(value, bytes.lastIndexOf("filler") - 46 + offset);
  return new Uint8Array(bytes);
}

const joined = (members, extra, isFirst) => isFirst ? [...extra, ...members] : [...members, ...extra];

/** `pieces` are gzip streams that hold whole tar members. */
async function tarWith(members, pieces, isFirst) {
  const own = gzipSync((await tarOf(members)).subarray(0, -1024));
  return concat([...joined([own], pieces, isFirst), gzipSync(new Uint8Array(1024))]);
}

const DEEP = [[`${"a/".repeat(70)}b`, ""]];
const FILLER = [["filler", "x"]];
const filler = (mebibytes) => [gzipSync(tarHeaderOf("filler", mebibytes * MIB)), ...Array(mebibytes).fill(ZEROS)];
const EXCUSES = {
  "zip: a deep path": (members, isFirst) => zipOf(joined(members, DEEP, isFirst)),
  "zip: a huge member": (members, isFirst) => withFiller(joined(members, FILLER, isFirst), 24, 70 * MIB),
  "zip: another method": (members, isFirst) => withFiller(joined(members, FILLER, isFirst), 10, 12),
  "zip: many members": (members, isFirst) => zipOf(joined(members, MANY, isFirst), { level: 0 }),
  "gzip: a deep path": async (members, isFirst) => gzipSync(await tarOf(joined(members, DEEP, isFirst))),
  "gzip: a huge member": (members, isFirst) => tarWith(members, filler(70), isFirst),
  "gzip: many members": (members, isFirst) => tarWith(members, [MANY_IN_TAR], isFirst),
};

const checkArchive = (bytes, kind, excuse) =>
  checkBytes(new Uint8Array(bytes), { type: `application/agent-${kind}+${excuse.split(":")[0]}` });

for (const [excuse, pack] of Object.entries(EXCUSES)) {
  Deno.test(`${excuse} alone is not verified`, async () => {
    const result = await checkArchive(await pack(SOUND.skills, true), "skills", excuse);
    assert.deepEqual([findingsOf(result), statusOf(result, "artifact/skills")], [[], "not-verified"]);
  });

  property(`${excuse} excuses no fault`, [fc.constantFrom(...FAILING), fc.boolean()], async (failing, isFirst) => {
    const result = await checkArchive(await pack(failing.members, isFirst), failing.kind, excuse);
    assert.equal(result.verdict, "fail");
  }, { runs: /gzip: a huge|many/.test(excuse) ? 4 : 50 });
}

Deno.test("what comes before the end of the search in a tar is judged", async () => {
  const bytes = await tarWith([["SKILL.md", BAD_SKILL]], filler(260), false);
  assert.deepEqual(findingsOf(await checkArchive(bytes, "skills", "gzip")), ["error skill-name"]);
});

Deno.test("large skills do not use up the room for a small one", async () => {
  const large = Array.from(
    { length: 33 },
    (_, n) => [`skills/s${n}/SKILL.md`, skillOf(`name: s${n}\n${DESCRIPTION}`, " ".repeat(MIB / 4))],
  );
  const members = [...SOUND.plugins, ...large, ["skills/tides/SKILL.md", BAD_SKILL]];
  const result = await checkArchive(zipOf(members, { level: 0 }), "plugins", "zip");
  assert.deepEqual(findingsOf(result), ["error skill-name"]);
  assert.match(JSON.stringify(result.checks.flatMap(({ gaps }) => gaps)), /8 MiB of text/);
});

const BAD_FIELDS = [
  `name: Tide Tables\n${DESCRIPTION}`,
  NAME,
  ...[2000, 70_000].flatMap((
    n,
  ) => [`${NAME}description: ${"a".repeat(n)}\n`, `${NAME}description: "${"a".repeat(n)}"\n`]),
];
const PAST_LIMITS = [`x: ${"a".repeat(70_000)}\n`, `x: ${"[".repeat(300)}${"]".repeat(300)}\n`, "x: &x [*x]\n"];

property(
  "front matter past a limit excuses no name or description",
  [fc.constantFrom(...BAD_FIELDS), fc.constantFrom(...PAST_LIMITS), fc.boolean()],
  async (fields, excuse, isFirst) => {
    const verdictOf = async (text) =>
      (await checkBytes(skillOf(joined([text], [excuse], isFirst).join("")), { name: "SKILL.md" })).verdict;
    assert.deepEqual([await verdictOf(fields), await verdictOf(NAME + DESCRIPTION)], ["fail", "pass"]);
  },
  { runs: 40 },
);

const INDEX_SCHEMA = "https://schemas.agentskills.io/discovery/0.2.0/schema.json";
const listing = (type, content) => ({
  name: "tides",
  description: "Reads a tide table.",
  type,
  url: `data:application/octet-stream;base64,${Buffer.from(content).toString("base64")}`,
  digest: `sha256:${createHash("sha256").update(content).digest("hex")}`,
});
const BAD_LISTINGS = [
  listing("skill-md", BAD_SKILL),
  listing("archive", zipOf([...SOUND.skills, BAD_PATHS[0], ...DEEP])),
  listing("archive", zipOf([["tides/SKILL.md", SKILL], [`tides/${DEEP[0][0]}`, ""]])),
  { ...listing("skill-md", SKILL), digest: `sha256:${"0".repeat(64)}` },
  { ...listing("skill-md", SKILL), name: "Tide Tables" },
];

property(
  "an index's other faults excuse no skill",
  [
    fc.constantFrom(...BAD_LISTINGS),
    fc.constantFrom(INDEX_SCHEMA, undefined, "0.3", 7),
    fc.constantFrom({}, { type: "action" }, { description: "Other." }),
  ],
  async (skill, $schema, changes) => {
    const index = { $schema, skills: [{ ...skill, ...changes }] };
    assert.equal((await checkBytes(index, { name: "skills/index.json" })).verdict, "fail");
  },
  { runs: 80 },
);
