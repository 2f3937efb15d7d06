import assert from "node:assert/strict";
import { join } from "node:path";
import { shellQuote } from "../../src/io/http/curl.ts";
import { agentfile, HAS_SANDBOX, PERMIT_ALL } from "../support/agentrc.ts";
import {
  cli,
  cliJson,
  COMMAND,
  findProgram,
  folder,
  HAS_SHARED,
  outcomeOf,
  ruleIds,
  runProgram,
  SHARED,
  statusOf,
} from "../support/cli.ts";

const SUITE = ["agentrc", "suite", "--seed", "1"];

const UPSTREAM_CASES = [
  ...[
    "core-parse-minimal",
    "core-policy-block",
    "oci-roundtrip",
    "cedar-permit",
    "policy-unparseable-denies",
    "policy-eval-error-denies",
  ],
  ...[
    "forbid-overrides-permit",
    "unknown-required-directive",
    "cred-value-redacted",
    "cred-plaintext-rejected",
    "child-widens-forbid-fails",
  ],
  ...HAS_SANDBOX ? ["audit-required-unsupported-fails", "boundary-unsupported-fails"] : [],
];

// With upstream's cases, these ask for every operation of the protocol.
const OTHER_OPERATIONS = HAS_SANDBOX
  ? ["projection-call", "workflow-embedded-agentfile-rejected", "workflow-runs-tasks"]
  : [];

for (
  const [name, flags] of [["in process", []], ["through the adapter", [
    "--impl",
    `${COMMAND.map(shellQuote).join(" ")} agentrc adapter`,
  ]]]
) {
  Deno.test(`the reference passes upstream's cases ${name}`, async () => {
    const ids = [...UPSTREAM_CASES, ...OTHER_OPERATIONS];
    const { code, target } = await cliJson([...SUITE, "--only", ids.join(), "--timeout", "60", ...flags]);
    assert.deepEqual([code, target.findings], [0, []]);
    for (const id of ids) assert.equal(outcomeOf(target, id), "passed", id);
  });
}

Deno.test(
  "the example adapter passes the core profile, and fails a claim to more",
  { ignore: !findProgram("node") },
  async () => {
    const args = [...SUITE, "--impl", "node examples/agentrc/adapter.mjs", "--timeout", "60"];
    assert.equal((await cli(args)).code, 0);
    using kept = folder();
    const { code, target } = await cliJson([...args, "--claim", "oci-package", "--keep", kept.path]);
    assert.deepEqual([code, ruleIds(target)], [1, ["oci-unknown-directive", "oci-roundtrip", "oci-files-unchanged"]]);
    assert.match((await runProgram(["sh", "-c", target.findings[0].reproduce[0]])).stdout, /unsupported/);
  },
);

for (
  const [command, cause, timeout = "60"] of [
    ["exit 3", /exited with 3/],
    ["sleep 600; :", /no reply within/, "1"],
    ["echo hello", /not one JSON value/],
    ["yes", /larger than/],
  ]
) {
  Deno.test(`an adapter that does "${command}" passes nothing`, async () => {
    const { code, target } = await cliJson([
      ...SUITE,
      "--impl",
      command,
      "--claim",
      "core-agentfile",
      "--timeout",
      timeout,
    ]);
    assert.deepEqual([code, target.checks.filter(({ outcome }) => outcome === "passed")], [1, []]);
    assert.match(target.findings[0].message, cause);
  });
}

Deno.test("without bubblewrap, the runner profile is not claimed and nothing runs", async () => {
  using empty = folder();
  const env = { PATH: empty.path };
  const { profiles } = JSON.parse((await cli(["agentrc", "profiles", "--format", "json"], { env })).stdout);
  assert.deepEqual(profiles.map(({ status }) => status), [
    "passed",
    "passed",
    "passed",
    "not-offered",
    "not-offered",
    "not-offered",
  ]);
  assert.match(profiles[4].reason, /bubblewrap/);
  const { code, stdout, stderr } = await cli(["agentrc", "run", "examples/agentrc"], { env });
  assert.deepEqual([code, stdout, /unsupported-boundary: bubblewrap/.test(stderr)], [1, "", true]);
});

Deno.test("lint passes the examples, and puts the tree in its JSON", async () => {
  const { code, report, target } = await cliJson([
    "agentrc",
    "lint",
    "examples/agentrc/Agentfile",
    "examples/agentrc/workflow.yaml",
  ]);
  assert.deepEqual([code, report.targets.flatMap(({ findings }) => findings)], [0, []]);
  assert.deepEqual(target.tree.directives.map(({ keyword }) => keyword), [
    "AGENT",
    "CMD",
    "MOUNT",
    "TIMEOUT",
    "AUDIT",
    "POLICY",
  ]);
});

Deno.test(
  "the specification's own files get the diagnoses that are expected of them",
  { ignore: !HAS_SHARED },
  async () => {
    const [set, method, comment, later] = [
      /set of entity uids/,
      /startsWith/,
      /comments start with/,
      /draft\.5 or later/,
    ];
    const expected = {
      "Agentfile.spec-minimal": [],
      "agent-workflow.yaml": [],
      "Agentfile.minimal": [set],
      "Agentfile.secure-workspace": [set, method],
      "Agentfile.code-reviewer": [method],
      "Agentfile.github-triager": [comment, set],
      ...Object.fromEntries(
        ["minimal", "delegator", "code-reviewer"].map((name) => [`later-draft/Agentfile.${name}`, [later]]),
      ),
    };
    const { report } = await cliJson(["agentrc", "lint", ...Object.keys(expected)], {
      cwd: join(SHARED, "corpus", "agentrc"),
    });
    for (const target of report.targets) {
      const errors = [
        ...new Set(target.findings.filter(({ severity }) => severity === "error").map(({ message }) => message)),
      ];
      assert.equal(errors.length, expected[target.target].length, target.target);
      errors.forEach((message, at) => assert.match(message, expected[target.target][at]));
      if (target.target.startsWith("Agentfile")) {
        assert.equal(
          statusOf(target, "agentrc/core-agentfile/v0.1"),
          "passed",
        );
      }
    }
  },
);

Deno.test("authorize exits 0 or 1, records both, and denies when it cannot record", async () => {
  using agent = folder({ Agentfile: agentfile("TOOL a:t", PERMIT_ALL) });
  const decide = (tool, ...flags) =>
    cli([
      "agentrc",
      "authorize",
      "Agentfile",
      "--action",
      "tool.invoke",
      "--resource",
      `AgentRC::Tool::"${tool}"`,
      ...flags,
    ], { cwd: agent.path });
  const runs = [
    await decide("t", "--audit", "log"),
    await decide("u", "--audit", "log"),
    await decide("t", "--audit", "no/log"),
    await decide("t", "--context", "["),
  ];
  assert.deepEqual(runs.map(({ code, stdout }) => `${code} ${stdout.split(":")[0]}`), [
    "0 allow",
    "1 deny",
    "1 deny",
    "2 ",
  ]);
  assert.deepEqual(agent.read("log").trim().split("\n").map((line) => JSON.parse(line).decision), ["allow", "deny"]);
  assert.match((await decide("t")).stderr, /"event":"policy.decision"/);
});
