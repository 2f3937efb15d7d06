import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { concat } from "../../src/io/streams.ts";
import { PACKERS, zipOf } from "../support/archives.ts";
import { COMMAND, folder, runProgram } from "../support/cli.ts";
import { manifestOf } from "../support/manifest.ts";

const MIB = 1024 * 1024;
const READABLE = 200_000;
// The system ends a run that passes 30 seconds of processor time, and V8 one that passes 512 MiB of heap.
const CAPPED = ["sh", "-c", 'ulimit -t 30 && exec "$@"', "sh", ...COMMAND];
const SMALL_HEAP = { DENO_V8_FLAGS: "--max-old-space-size=512" };

const numbered = (amount, make) => Array.from({ length: amount }, (_, n) => make(n));
const skill = (more = "") => `---\nname: a\ndescription: d\n${more}\n---\n`;
const manifest = (terms = {}) => JSON.stringify(manifestOf(terms));
const withMetadata = (json) => ({ "ard.json": manifest({ metadata: "@" }).replace('"@"', () => json) });
const doubling = (first, next) =>
  `a0: &a0 ${first}\n${numbered(60, (n) => `a${n + 1}: &a${n + 1} ${next(n)}\n`).join("")}`;
const EMPTY_ALIASES = doubling("[]", (n) => `[*a${n}, *a${n}]`);
const MERGES = doubling("{}", (n) => `{!!merge <<: [*a${n}, *a${n}]}`);
const EXPANDED = /aliases cannot be expanded: they add more than the limit of 1,000,000/;
const site = (files) => ({ ".well-known/ard.json": manifest(), ".git/HEAD": "", ...files });
const workflow = (steps) => site({ ".github/workflows/a.yml": `jobs:\n a:\n  steps:\n${steps}` });
const firebase = (...ignore) => site({ "firebase.json": JSON.stringify({ hosting: { public: ".", ignore } }) });
const SLOW_GLOBS = [`${"*?".repeat(30)}x`, `${"{*,*}".repeat(30)}x`, `**/${"*(*)".repeat(30)}x`, "((((*)+)+)+)+x"];
const hugeNames = () => ({ "ard.json": manifest({ displayName: "<".repeat(4 * MIB), version: "=".repeat(MIB) }) });

const BASE = ". --base-url https://example.com";

// By command. A row: name, the files, the exit code, what is said.
const ROWS = {
  "artifact a/SKILL.md": [
    ["aliases of empty lists", () => ({ "a/SKILL.md": skill(EMPTY_ALIASES) }), 0, EXPANDED],
    ["merge keys that multiply", () => ({ "a/SKILL.md": skill(MERGES) }), 0, EXPANDED],
    ["an alias inside its anchor", () => ({ "a/SKILL.md": skill("x: &x [*x]") }), 0, /inside its own anchor/],
    ["deep front matter", () => ({ "a/SKILL.md": skill(`x: ${"[".repeat(60_000)}`) }), 0, /limit of 200 levels/],
  ],
  "agentrc lint w.yaml": [
    ["aliases of a long string", () => ({ "w.yaml": `- &a ${"a".repeat(MIB / 2)}\n- [*a, *a]` }), 1, EXPANDED],
    ["a megabyte of open brackets", () => ({ "w.yaml": "[".repeat(MIB) }), 1, /limit of 200 levels[^]*:1:20\d/],
    ["a megabyte of stray brackets", () => ({ "w.yaml": "]".repeat(MIB) }), 1, /Unexpected flow-seq-end/],
    ["many anchors", () => ({ "w.yaml": `[${numbered(1001, (n) => `&a${n} x`)}]` }), 1, /more anchors than/],
    ["two documents", () => ({ "w.yaml": "a: 1\n---\nb: 1\n" }), 1, /multiple documents[^]*:2:1/],
  ],
  "artifact skill.tgz": [
    [
      "empty gzip streams",
      () => ({ "skill.tgz": concat(Array(700_000).fill(gzipSync(""))) }),
      1,
      /holds no tar file/,
    ],
    [
      "a gzip header that never ends",
      () => ({ "skill.tgz": concat([Uint8Array.of(31, 139, 8, 8), new Uint8Array(15 * MIB).fill(65)]) }),
      1,
      /cut short/,
    ],
    [
      "a bomb inside, which stays packed",
      async () => {
        const bomb = concat(Array(4000).fill(gzipSync(new Uint8Array(MIB))));
        return { "skill.tgz": await PACKERS.gzip([["SKILL.md", skill()], ["skill.tgz", bomb]]) };
      },
      0,
      /PASS/,
    ],
  ],
  "artifact skill.zip": [
    ["an escaping path", () => ({ "skill.zip": zipOf([["SKILL.md", skill()], ["../x", ""]]) }), 1, /outside the/],
    ["members that share their bytes", () => ({ "skill.zip": overlappingZip() }), 1, /does not match its content/],
  ],
  [`publisher ${BASE}`]: [
    ["slow Firebase patterns", () => firebase(...SLOW_GLOBS, "**/.*/**"), 0, /Firebase will not deploy/],
    ["slow Jekyll patterns", () => site({ "_config.yml": JSON.stringify({ include: SLOW_GLOBS }) }), 0, /Jekyll will/],
    ["aliases in _config.yml", () => site({ "_config.yml": EMPTY_ALIASES }), 0, /Jekyll will not/],
    ["a long version", () => workflow(`  - uses: actions/upload-artifact@${"a".repeat(900_000)}!`), 0, /PASS/],
    ["a mapping for an action", () => workflow("  - uses: {toString: 1}"), 0, /PASS/],
    ["a long Apache rule", () => site({ ".htaccess": `RewriteRule${" [".repeat(400_000)}` }), 0, /PASS/],
  ],
  "manifest .": [
    ["a huge ignore pattern", () => site({ ".gitignore": "a".repeat(200_000) }), 1, /limit of 4,096 characters/],
    ["a huge .gitignore", () => site({ ".gitignore": "a*\n".repeat(MIB) }), 1, /larger than the limit of 1 MiB/],
    [
      "wildcards that could backtrack",
      () => ({
        ".gitignore": `${"*a".repeat(2000)}b\n${"**/a/".repeat(20)}b`,
        "ard-check.json": JSON.stringify({ exclude: [`${"*a".repeat(120)}b`] }),
        [`${"a/".repeat(40)}${"a".repeat(200)}/ard.json`]: manifest(),
      }),
      0,
      /PASS/,
    ],
  ],
  "manifest ard.json --fix --suggested": [
    [
      "indentation that would multiply",
      () => withMetadata(`{${" ".repeat(MIB)}"a":[${"1,".repeat(50_000)}1]}`),
      0,
      /PASS/,
    ],
  ],
  "manifest ard.json --diff --suggested": [
    ["deep metadata", () => withMetadata(`${'{"a":'.repeat(190)}1${"}".repeat(190)}`), 1, /^\+\+\+ b\/ard.json/m],
  ],
  "manifest ard.json --format csv": [["huge names", hugeNames, 0, /<…"/]],
  "manifest ard.json --format html": [["huge names", hugeNames, 0, /&lt;…/]],
  // The manifest is refused before any request.
  "registry http://127.0.0.1:1 --expect ard.json": [
    ["a deep manifest", () => ({ "ard.json": "[".repeat(8 * MIB) }), 2, /--expect: .* limit of 200 levels/],
  ],
  [`init ${BASE}`]: [
    ["a huge card", () => ({ "agent-card.json": new Uint8Array(17 * MIB) }), 1, /larger than the limit of 16 MiB/],
  ],
};

/** The second member's directory header points at the first one's data. */
function overlappingZip() {
  const zip = zipOf([["a", "x".repeat(1000)], ["b", ""]], { level: 0 });
  const second = zip.length - 22 - 47;
  return concat([zip.subarray(0, second), zip.subarray(second - 47, second), zip.subarray(-22)]);
}

async function assertAnswer(command, work, exitCode, said) {
  const { code, stdout, stderr } = await runProgram([...CAPPED, ...command.split(" ")], {
    cwd: work.path,
    env: SMALL_HEAP,
  });
  assert.doesNotMatch(stderr, /internal fault|Uncaught/);
  assert.ok((stderr + stdout).length < READABLE);
  assert.match(stderr + stdout, said);
  assert.equal(code, exitCode);
}

for (const [command, rows] of Object.entries(ROWS)) {
  for (const [name, files, exitCode, said] of rows) {
    Deno.test(`${command} with ${name} gets a short answer`, async () => {
      using work = folder(await files());
      await assertAnswer(command, work, exitCode, said);
    });
  }
}

for (
  const [command, pipe, exitCode] of [
    ["manifest .", "ard.json", 1],
    ["manifest .", "ard-check.json", 2],
    ["artifact .", "agent-card.json", 1],
    ["agentrc lint .", "Agentfile", 1],
    [`init ${BASE}`, "agent-card.json", 1],
    [`init ${BASE}`, ".well-known/ard.json", 1],
  ]
) {
  Deno.test(`${command} waits for no pipe named ${pipe}, and follows no loop of links`, async () => {
    using work = folder({ ".well-known/a/SKILL.md": skill() });
    await runProgram(["mkfifo", work.file(pipe)]);
    Deno.symlinkSync(".", work.file("here"));
    Deno.symlinkSync("loop.json", work.file("loop.json"));
    await assertAnswer(command, work, exitCode, /not a regular file/);
  });
}
