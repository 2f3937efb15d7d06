import assert from "node:assert/strict";
import { KEYWORDS } from "../../src/agentrc/reference/agentfile/grammar.ts";
import { lintAgentfile } from "../../src/agentrc/reference/lint/lint_agentfile.ts";
import { lintWorkflow } from "../../src/agentrc/reference/workflow.ts";
import { utf8 } from "../../src/io/streams.ts";
import { agentfile, lint, onTool, PERMIT_ALL, policy } from "../support/agentrc.ts";
import { property, soup } from "../support/property.ts";

const found = ({ findings }) => findings.map(({ rule, place }) => `${rule.id}:${place.line}`);

Deno.test("the tree keeps order, arguments and verbatim blocks, with any line ends or mark", async () => {
  const text = agentfile(
    "  CRED k\tvault://team/api#key host:*.example.com # why",
    "SOP triage # a block",
    "# Title",
    "TOOL no",
    "  END ",
    "SOP notes.md",
  );
  for (
    const [variant, end] of [[text, "\n"], [`\ufeff${text.trimEnd()}`, "\n"], [text.replaceAll("\n", "\r\n"), "\r\n"]]
  ) {
    const result = await lint(variant);
    assert.deepEqual(found(result), ["agent-not-runnable:5"]);
    assert.deepEqual(JSON.parse(JSON.stringify(result.tree.directives.slice(3))), [
      { keyword: "CRED", arguments: ["k", "vault://team/api#key", "host:*.example.com"], line: 5 },
      { keyword: "SOP", arguments: ["triage"], line: 6, body: `# Title${end}TOOL no${end}` },
      { keyword: "SOP", arguments: ["notes.md"], line: 10 },
    ]);
  }
});

Deno.test("all 32 directives are accepted in their usual forms", async () => {
  const { findings, tree } = await lint(agentfile(
    ...[
      "FROM scratch",
      "TOOL a:b",
      "MOUNT /a rw",
      "CRED k keyring:k host:a.test inject:query",
      "URL https://a.test",
      PERMIT_ALL,
    ],
    ...[
      "TOOLSET a:b",
      "FUNCTION ./a.py:b",
      "SKILL a",
      "SERVER a https://a.test",
      "MCP a",
      "MEMORY a ./a.json schema:A mode:rw",
    ],
    ...["SOP ./a.md", "ALLOW invoke a:b", "DENY invoke a:c", "RATELIMIT b 5/min", "TIMEOUT 9", "LIMIT tool_calls 100"],
    ...[
      "BIND ./a /a copy",
      "PLUGIN network",
      "ISOLATION ssh",
      "IMAGE a",
      "SLICE cpu=2 mem=2048",
      "BROKER vault",
      "BACKEND ssh://a",
    ],
    ...["TRACE on", "HEALTHCHECK --interval=30s CMD a:b", "SHELL a", "OPTIMIZER a"],
  ));
  assert.deepEqual([KEYWORDS.length, new Set(tree.directives.map(({ keyword }) => keyword)).size], [32, 32]);
  assert.deepEqual([...new Set(findings.map(({ rule }) => rule.id))], ["agent-not-runnable", "placement-inline"]);
});

// A row: the lines from line 5 on, then each finding as rule:line.
const cases = [
  [["tool a:b"], "directive-unknown:5"],
  [["MODEL a", "RUN b"], "directive-unknown:5", "directive-unknown:6"],
  [["END"], "agentfile-syntax:5"],
  [["POLICY", "END # done"], "agentfile-syntax:5"],
  [["TOOL\u00a0a:b"], "agentfile-syntax:5"],
  [["# comment\rAUDIT off"], "agentfile-syntax:5"],
  [["MOUNT /a"], "directive-arguments:5"],
  [
    ["TIMEOUT 30s", "RATELIMIT a 5", "URL example.com", "CRED k"],
    ...[5, 6, 7, 8].map((line) => `directive-arguments:${line}`),
  ],
  [["POLICY rego", "anything", "END"], "policy-cedar:5"],
  [[PERMIT_ALL, policy("// é😀", onTool("forbid", "é", " when { 1 + }"))], "policy-cedar:10"],
  [[policy(`permit(principal, action, resource) when { ${"(".repeat(9000)} };`)], "policy-cedar:6"],
  [[policy(`permit(principal, action, resource) when { ${"true && ".repeat(9000)} true };`)], "policy-cedar:6"],
  [[policy(
    `permit(principal, action, resource) when { ${"(".repeat(39)}${"true && ".repeat(150)} true ${")".repeat(39)} };`,
  )]],
  [["TOOL a:x", "TOOL a:y", "ALLOW invoke a:y"], "tool-not-permitted:5"],
  [
    ["TOOL a:x", policy(onTool("permit", "x").replace("principal", 'principal == AgentRC::Agent::"other"'))],
    "tool-not-permitted:5",
  ],
  [["FROM python"], "from-mutable:5"],
  [["POLICY model.name x", "nonsense"], "agentfile-draft:5"],
  [["SOP <<EOF"], "agentfile-draft:5"],
  [["SOP notes", "COPY a b", "CRED is a word here", "END"]],
];
for (const [lines, ...expected] of cases) {
  Deno.test(`lint ${JSON.stringify(lines).slice(0, 90)}`, async () => {
    assert.deepEqual(found(await lint(agentfile(...lines))), expected);
  });
}

const TOKEN = `ghp_${"hunter2".repeat(5)}`;
const secrets = [
  "CRED api hunter2 host:a.test",
  "CRED api=hunter2",
  "CRED hunter2 host:a.test",
  "CRED api env:API=hunter2 host:a.test",
  'CRED api "my hunter2 phrase"',
  "CRED api env:API host:a.test hunter2",
  `CRED api env:${TOKEN} host:a.test`,
  "URL https://me:hunter2@a.test",
  `# ${TOKEN}`,
  `SOP notes\nuse ${TOKEN}\nEND`,
  policy(`permit(principal, action, resource) when { context.key == ${TOKEN} };`),
  "cred api hunter2",
  "SECRET api hunter2",
  "hunter2",
];
for (const line of secrets) {
  Deno.test(`a secret is rejected and not echoed: ${line.replace(/(hunter2)+/, "…").slice(0, 50)}`, async () => {
    const { findings, tree } = await lint(agentfile(line));
    assert.ok(findings.some(({ severity }) => severity === "error"));
    assert.doesNotMatch(JSON.stringify({ findings, tree }), /hunter2/);
  });
}

const pieces = [
  ...KEYWORDS.map((keyword) => `\n${keyword} `),
  "\nEND\n",
  "\n",
  "\r\n",
  " ",
  "#",
  "a",
  "/a",
  "rw",
  "invoke ",
  "env:A ",
  '"',
  "\\",
  "(",
  "permit(principal,action,resource);",
];
property("any Agentfile gets located findings and a tree in source order", [soup(pieces, 16)], async (text) => {
  const { findings, tree } = await lint(text);
  const lines = text.split("\n").length;
  for (const { place } of findings) {
    assert.ok(place.line >= 1 && place.column >= 1 && (place.line <= lines || lines === 1));
  }
  const numbers = tree.directives.map(({ line }) => line);
  assert.deepEqual(numbers, numbers.toSorted((a, b) => a - b));
}, { runs: 1000 });

const workflow = (states, startAt = "A") =>
  `apiVersion: agentrc.workflow/v0.1\nkind: AgentWorkflow\nmetadata: {name: n}\nspec:\n  startAt: ${startAt}\n  states:\n${
    states.map((state) => `    ${state}\n`).join("")
  }`;
const task = (name, rest) => `${name}: {type: Task, agent: a.test/b:1, ${rest}}`;
const workflows = [
  [
    workflow([
      task("A", "next: B, catch: [{errorEquals: [X], next: C}]"),
      "B: {type: Choice, choices: [{variable: $.a, stringEquals: a, next: A}], default: D}",
      task("C", "end: true"),
      "D: {type: Succeed}",
    ]),
    "workflow-not-runnable:10",
  ],
  [workflow([task("A", "end: true")], "Z"), "workflow-unknown-state:5"],
  [
    workflow(["A: {type: Choice, choices: [{variable: $.a, stringEquals: a, next: Bb}]}", task("B", "end: true")]),
    "workflow-unknown-state:7",
  ],
  [
    workflow([task("A", "end: true"), task("B", "next: C"), task("C", "next: B")]),
    "workflow-unreachable-state:8",
    "workflow-unreachable-state:9",
  ],
  [workflow([task("A", "end: true, next: A")]), "workflow-shape:7"],
  [workflow(["A: {type: Task, end: true}"]), "workflow-shape:7"],
  [workflow([task("A", "end: true, agentfile: 'AGENT a'")]), "workflow-shape:7"],
  [workflow([task("A", "end: true"), task("A", "end: true")]), "workflow-yaml:8"],
  ["a: &a [*a]", "workflow-yaml:1"],
  ["", "workflow-shape:1"],
];
workflows.forEach(([text, ...expected], index) => {
  Deno.test(`workflow ${index}: ${expected.join(", ") || "clean"}`, () => {
    assert.deepEqual(found(lintWorkflow({ name: "w.yaml", bytes: utf8(text) })), expected);
  });
});

Deno.test("beside a policy file that is not text, problems are told and no rule passes", async () => {
  const { observations } = await lintAgentfile(
    { name: "Agentfile", bytes: utf8(agentfile("CRED k env:K", "TOOL utcp:a")) },
    { name: "policy/agent.cedar", bytes: Uint8Array.of(0x61, 0xff) },
  );
  assert.deepEqual(found(observations), ["agentfile-readable:1", "cred-host:5"]);
  assert.deepEqual(observations.checks.filter(({ outcome }) => outcome === "passed"), []);
});

Deno.test("what a file lacks comes after what is wrong with its first word", async () => {
  assert.deepEqual(found(await lint("CRED k env:K\nAGENT a\nCMD a\nAUDIT off")), ["cred-host:1", "agentfile-marker:1"]);
});

Deno.test("a workflow without a state machine does not pass the rules about states", () => {
  const { checks } = lintWorkflow({ name: "w.yaml", bytes: utf8("kind: AgentWorkflow") });
  const unverified = checks.filter(({ outcome }) => outcome === "not-verified").map(({ rule }) => rule.id);
  assert.deepEqual(unverified, ["workflow-unknown-state", "workflow-unreachable-state", "workflow-not-runnable"]);
});
