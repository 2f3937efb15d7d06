import assert from "node:assert/strict";
import { join } from "node:path";
import { agentfile, policy } from "../support/agentrc.ts";
import { cli, folder, ROOT } from "../support/cli.ts";
import { manifestOf } from "../support/manifest.ts";

// At these sizes, work that grows with the square of the input would not end.
const MIB = 1024 * 1024;
const READABLE = 20_000;

const withTerms = (terms) => JSON.stringify(manifestOf(terms));
const withRaw = (term, json) => withTerms({ [term]: "@" }).replace('"@"', () => json);
const numbered = (amount, make) => Array.from({ length: amount }, (_, n) => make(n));
const nested = (levels) => "[".repeat(levels) + "]".repeat(levels);

// A row: name, the text, the exit code, what is said.
const manifests = [
  ["200,000 levels", () => withRaw("x", nested(200_000)), 1, /deeper than the limit of 200 levels/],
  ["200,000 levels under a repeated key", () => withRaw("x", `${nested(200_000)},"x":1`), 0, /json-repeated-key/],
  ["one level too many", () => withRaw("x", nested(198)), 1, /deeper than the limit of 200 levels/],
  ["the deepest nesting allowed", () => withRaw("x", nested(197)), 0, /PASS/],
  ["30 MiB of open brackets", () => "[".repeat(30 * MIB), 1, /deeper than the limit/],
  ["too many values", () => `{"entries":[${"0,".repeat(20_000_000)}0]}`, 1, /more values than the limit of 20,000,000/],
  ["a megabyte identifier", () => withTerms({ identifier: `urn:air:example.com:${"a".repeat(MIB)}` }), 0, /PASS/],
  ["a megabyte of segments", () => withTerms({ identifier: `urn:air:a.com${":a".repeat(MIB / 2)}!` }), 1, /segments/],
  [
    "an identifier past the limit",
    () => withTerms({ identifier: `urn:air:example.com:${"a".repeat(20 * MIB)}` }),
    1,
    /longer than the limit of 2,000,000/,
  ],
  ["a long url", () => withTerms({ url: `https://example.com/${"a".repeat(20 * MIB)}` }), 0, /PASS/],
  ["a long relative url", () => withTerms({ url: "a.".repeat(10 * MIB) }), 1, /url-absolute/],
  ["a long key", () => withTerms({ ["k ".repeat(10 * MIB)]: 1 }), 0, /PASS/],
  ["a million wrong tags", () => withRaw("tags", `[${"1,".repeat(MIB)}1]`), 1, /tags\[0\] is a number/],
  [
    "200,000 wrong metadata values",
    () => withRaw("metadata", `{${numbered(200_000, (n) => `"k${n}":[]`)}}`),
    1,
    /term-type\]: metadata/,
  ],
  [
    "as many context layers as prefixed keys",
    () =>
      withTerms({
        "@context": numbered(100_000, (n) => ({ [`p${n}`]: "urn:x:" })),
        ...Object.fromEntries(numbered(100_000, (n) => [`p${n}:a`, 1])),
      }),
    0,
    /0 warnings/,
  ],
  ["a sea of line breaks", () => `${"\n".repeat(20 * MIB)}x`, 1, /json-syntax/],
  ["a __proto__ root", () => '{"__proto__":{"entries":[]}}', 1, /the root has no "entries"/],
  [
    "terms that are only in __proto__",
    () => `{"entries":[{"__proto__":${JSON.stringify(manifestOf({}).entries[0])}}]}`,
    1,
    /entry has no "identifier"/,
  ],
  ["__proto__ in metadata", () => withRaw("metadata", '{"__proto__":{}}'), 1, /metadata.__proto__ is an object/],
  ["thousands of causes", () => withRaw("x", `1,${numbered(5000, (n) => `"p${n}:a":1`)}`), 0, /4,975 more findings/],
];

const flow = "apiVersion: agentrc.workflow/v0.1\nkind: AgentWorkflow\nmetadata: {name: n}\nspec:\n  startAt: s0\n";
const workflows = [
  ["200,000 levels", () => nested(200_000), 1, /deeper than the limit of 200 levels/],
  ["300 levels", () => nested(300), 1, /deeper than the limit of 200 levels/],
  ["a repeated key", () => `${flow}  startAt: s1\n`, 1, /the key "startAt" is repeated[^]*:6:3/],
  ["100,000 keys", () => numbered(100_000, (n) => `k${n}: 1\n`).join(""), 1, /no "apiVersion"/],
  ["many aliases", () => numbered(20_000, (n) => `- &a${n} x\n- *a${n}\n`).join(""), 1, /more aliases than the limit/],
  [
    "aliases that multiply",
    () => `- &a0 [x]\n${numbered(40, (n) => `- &a${n + 1} [*a${n}, *a${n}]\n`).join("")}`,
    1,
    /aliases cannot be expanded/,
  ],
  ["more than its size limit", () => "#".repeat(MIB + 1), 1, /larger than the limit of 1 MiB/],
];

const PERMIT = "permit(principal, action, resource);";
const agentfiles = [
  ["a million empty statements", () => agentfile(policy(";".repeat(MIB))), 1, /unexpected token `;`/],
  ["an unclosed string of quotes", () => agentfile(policy(`"${'\\"'.repeat(MIB / 2)}`)), 1, /policy-cedar/],
  ["a fault after many policies", () => agentfile(policy(...numbered(999, () => PERMIT), "permit(;")), 1, /:1005:8/],
  ["more than its size limit", () => "#".repeat(4 * MIB + 1), 1, /larger than the limit of 4 MiB/],
];

for (
  const [file, command, rows] of [
    ["ard.json", ["manifest"], manifests],
    ["workflow.yaml", ["agentrc", "lint"], workflows],
    ["Agentfile", ["agentrc", "lint"], agentfiles],
  ]
) {
  for (const [name, text, exitCode, said] of rows) {
    Deno.test(`${file} with ${name} gets a short answer`, async () => {
      using work = folder({ [file]: text() });
      const { code, stdout, stderr } = await cli([...command, work.file(file)]);
      assert.ok((stderr + stdout).length < READABLE);
      assert.match(stderr + stdout, said);
      assert.equal(code, exitCode);
    });
  }
}

Deno.test("past the limit of findings, the first is named and no check counts as passed", async () => {
  const stdin = `{"entries":[${"0,".repeat(1_000_000)}0]}`;
  const { code, stdout } = await cli(["manifest", "-", "--format", "json"], { stdin });
  const [{ findings: [finding, ...others], checks }] = JSON.parse(stdout).targets;
  assert.deepEqual([code, finding.rule, others], [1, "manifest-readable", []]);
  assert.match(finding.message + finding.fix, /limit of 1,000,000.*entry-required at \/entries\/0/);
  assert.deepEqual(checks.filter(({ outcome }) => outcome === "passed"), []);
});

Deno.test("a file past the size limit is refused unread, and so is input that never ends", async () => {
  using work = folder({ "ard.json": "" });
  Deno.truncateSync(work.file("ard.json"), 256 * MIB + 1);
  for (const path of [work.file("ard.json"), "/dev/zero"]) {
    const { code, stderr } = await cli(["manifest", path]);
    assert.match(stderr, /larger than the limit of 256 MiB/);
    assert.equal(code, 1);
  }
});

Deno.test("--help states the limits, and docs/limits.md has the same figures", async () => {
  const page = Deno.readTextFileSync(join(ROOT, "docs", "limits.md"));
  for (const args of [["--help"], ["manifest", "--help"]]) {
    const figures = (await cli(args)).stdout.split("Limits:")[1].match(/\d[\d,]* \w+/g);
    assert.ok(figures.includes("256 MiB"));
    assert.deepEqual(figures.filter((figure) => !page.includes(figure)), []);
  }
});
