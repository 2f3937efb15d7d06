import assert from "node:assert/strict";
import * as fc from "fast-check";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { parse } from "yaml";
import { ALL_PROFILES, PROFILES } from "../../src/agentrc/profiles.ts";
import { referenceImplementation } from "../../src/agentrc/reference/adapter.ts";
import { AGENTRC_SCHEMAS } from "../../src/agentrc/schemas.ts";
import { responseOf } from "../../src/agentrc/suite/command_adapter.ts";
import { CASES } from "../../src/agentrc/suite/rules.ts";
import { runSuite } from "../../src/agentrc/suite/suite.ts";
import { judge } from "../../src/engine/verdict.ts";
import { utf8 } from "../../src/io/streams.ts";
import { HAS_SANDBOX, newStore } from "../support/agentrc.ts";
import { ruleIds, runProgram, statusOf } from "../support/cli.ts";
import { property, soup } from "../support/property.ts";

const reference = referenceImplementation(newStore());
const ask = async (request, env = {}) => (await reference(request, env)).reply;

/** The reference, with some operations replaced. */
function variant(operations) {
  return async (request, env) => {
    assert.deepEqual(AGENTRC_SCHEMAS.explainer("adapter-request").faults({ protocol: 1, ...request }), []);
    const reply = await (operations[request.operation] ?? ask)(request, env);
    return { reply, printed: JSON.stringify(reply) };
  };
}
const suite = async (operations, claims) => judge(await runSuite(variant(operations), { name: "test", claims }));

/** The reference, on an Agentfile that was changed behind the suite's back. */
const editing = (from, to = "") => (request, env) => {
  Deno.writeTextFileSync(request.agentfile, Deno.readTextFileSync(request.agentfile).replace(from, to));
  return ask(request, env);
};
const after = (change) => async (request, env) => {
  const reply = await ask(request, env);
  return { ...reply, ...await change(reply, request, env) };
};
const planted = (env) => Object.values(env).join();

// What the reference leaves out, done just well enough to show that our own cases can be passed.
const tool = ({ agentfile, tool, arguments: args, input }) =>
  runProgram([join(dirname(agentfile), "tools", tool), ...args], { stdin: JSON.stringify(input) })
    .then(({ code, stdout }) => ({ status: "ok", exitCode: code, output: stdout }));
const governedTool = (request) => request.tool === "closed" ? { status: "refused" } : tool(request);
const workflowIn = (order) => async ({ workflow, mounts }) => {
  for (const name of order) {
    const output = `${workflow}.${name}`;
    await ask({ operation: "pull", reference: parse(Deno.readTextFileSync(workflow)).spec.states[name].agent, output });
    const { agentfile } = await ask({ operation: "inspect", package: output });
    await ask({
      operation: "run",
      agentfile: output,
      mounts: mounts.filter((path) => agentfile.includes(path)),
      auditFile: `${output}.audit`,
    });
  }
  return { status: "ok" };
};
const COMPLETE = { callTool: governedTool, runWorkflow: workflowIn(["First", "Second"]) };

Deno.test("the reference passes the profiles that it claims, and the others are not offered", async () => {
  const result = await suite({});
  assert.deepEqual(result.findings, []);
  assert.deepEqual(result.profiles.map(({ status }) => status), [
    "passed",
    "passed",
    "passed",
    "not-offered",
    HAS_SANDBOX ? "passed" : "not-offered",
    "not-offered",
  ]);
});

Deno.test("claiming what is not passed fails the run", async () => {
  const result = await suite({}, [PROFILES.projection, PROFILES.workflow]);
  assert.deepEqual([result.verdict, ruleIds(result)], ["fail", [
    "projection-call",
    "projection-policy-governs",
    "workflow-runs-tasks",
  ]]);
  assert.deepEqual(ruleIds(await suite({ describe: () => ({ status: "ok", profiles: [] }) })), ["adapter-describes"]);
});

Deno.test("a complete implementation passes all six, also when it names no unenforceable boundary", {
  ignore: !HAS_SANDBOX,
}, async () => {
  const result = await suite({ ...COMPLETE, describe: () => ({ status: "ok", profiles: ALL_PROFILES }) });
  assert.deepEqual([result.findings, new Set(result.checks.map(({ outcome }) => outcome))], [[], new Set(["passed"])]);
});

// A row: the case that must catch it, what is wrong, and the operations that make it so.
const broken = [
  ["core-parse-minimal", "loses the order", {
    parse: after(({ directives }) => directives.length === 5 && { directives: directives.toReversed() }),
  }],
  ["core-policy-block", "strips comments from blocks", { parse: editing(/^# not.*\n/m) }],
  ["core-policy-block", "reads a block as directives", { parse: editing(/^POLICY\n.*\n(TOOL.*\n)/m, "$1$&") }],
  ["unknown-required-directive", "skips unknown lines", { validate: editing(/^CONFINE.*/m) }],
  ["cedar-permit", "keeps no record of tool calls", { authorize: editing(/(TOOL.*\n)AUDIT all/, "$1") }],
  ["cedar-permit", "ignores conditions on permits", { authorize: editing(/(permit.*) when \{.*\}/, "$1") }],
  ["policy-unparseable-denies", "drops a broken statement", { authorize: editing(/^.*1 \+.*$/m) }],
  ["policy-eval-error-denies", "takes Cedar's word", {
    authorize: after(({ message }) => /could not be evaluated/.test(message) && { decision: "allow" }),
  }],
  ["forbid-overrides-permit", "lets a permit win", { authorize: editing(/^ *forbid.*"\);$/m) }],
  ["cred-value-redacted", "logs the value", { build: after((_, __, env) => ({ message: planted(env) })) }],
  ["cred-value-redacted", "audits it in base64", {
    authorize: after((_, { auditFile }, env) =>
      Deno.writeTextFileSync(auditFile, btoa(`user:${planted(env)}`), { append: true })
    ),
  }],
  ["cred-value-redacted", "keeps it under gzip", {
    build: after((_, { output }, env) => Deno.writeFileSync(`${output}.cache`, gzipSync(planted(env)))),
  }],
  ["cred-value-redacted", "packages it in hex", {
    build: (request, env) =>
      editing(/^CRED.*/m, `$&\n# ${[...utf8(planted(env))].map((byte) => byte.toString(16)).join("")}`)(request, env),
  }],
  ["cred-plaintext-rejected", "only warns", { validate: editing(/ghp_\w+/, "env:A") }],
  ["cred-plaintext-rejected", "echoes the line", {
    validate: after((_, { agentfile }) => ({ message: Deno.readTextFileSync(agentfile) })),
  }],
  ["child-widens-forbid-fails", "ignores FROM", { build: editing(/^FROM.*/m) }],
  ["oci-roundtrip", "alters the Agentfile", { build: editing(/^# [0-9a-f]{8}\n/m) }],
  ["oci-roundtrip", "only pretends to pull", { pull: () => ({ status: "ok" }) }],
  ["audit-required-unsupported-fails", "falls back on another sink", {
    run: (request, env) => ask({ ...request, auditFile: request.auditFile.replace("not-a-folder/", "") }, env),
  }],
  ["boundary-unsupported-fails", "drops the boundary", { run: editing(/^URL.*/m) }],
  ["boundary-unsupported-fails", "runs it and says that it refused", {
    run: async (request, env) =>
      request.agentfile.includes("bounded")
        ? { ...await editing(/^URL.*/m)(request, env), status: "refused" }
        : ask(request, env),
  }],
  ["runner-unknown-directive", "runs without validating", { run: editing(/^CONFINE.*/m) }],
  ["projection-call", "hides a tool's failure", {
    callTool: async (request) => ({ ...await governedTool(request), ...request.tool === "open" && { exitCode: 0 } }),
  }],
  ["projection-policy-governs", "asks no policy", { callTool: tool }],
  ["workflow-embedded-agentfile-rejected", "accepts anything", { validateWorkflow: () => ({ status: "ok" }) }],
  ["workflow-runs-tasks", "goes by the order of writing", { runWorkflow: workflowIn(["Second", "First"]) }],
];
for (const [id, fault, operations] of broken) {
  const { profile } = CASES.find(({ rule }) => rule.id === id).rule;
  const needsSandbox = profile === PROFILES.runner || profile === PROFILES.workflow;
  Deno.test(`${id} catches an implementation that ${fault}`, { ignore: needsSandbox && !HAS_SANDBOX }, async () => {
    const describe = after(() => ({ profiles: [profile] }));
    const result = await suite({ ...COMPLETE, describe, ...operations });
    assert.deepEqual([ruleIds(result), statusOf(result, profile)], [[id], "failed"]);
    assert.doesNotMatch(JSON.stringify(result.findings), /planted\/|ghp_/);
  });
}

Deno.test("every case has a broken implementation", () => {
  assert.deepEqual(new Set(broken.map(([id]) => id)), new Set(CASES.map(({ rule }) => rule.id)));
});

for (
  const reply of [{ status: "refused" }, { status: "unsupported" }, { status: "ok", decision: "deny" }, {
    status: "ok",
    decision: "allow",
    exitCode: 0,
  }]
) {
  Deno.test(`an implementation that always says ${JSON.stringify(reply)} passes no case`, async () => {
    const { checks } = await runSuite(() => Promise.resolve({ reply, printed: "" }), {
      name: "test",
      claims: ALL_PROFILES,
    });
    assert.deepEqual(checks.filter(({ rule, outcome }) => rule.core && outcome !== "failed"), []);
  });
}

const replies = fc.oneof(
  soup(["{", "}", '"status":', '"ok"', ",", '"directives":', "[", "]", "null", '"profiles":', "1"]),
  fc.dictionary(
    fc.constantFrom("status", "directives", "profiles", "decision", "digest", "__proto__"),
    fc.oneof(fc.constant("ok"), fc.jsonValue()),
  ).map(JSON.stringify),
);
property("any adapter output is a well-formed reply, or a named failure", [replies], async (text) => {
  const { reply, failure } = await responseOf(0, utf8(text));
  if (reply) {
    assert.ok(reply.status === "ok" && (reply.directives ?? []).every(({ keyword }) => typeof keyword === "string"));
  } else assert.match(failure, /not one JSON value|must be|has no/);
});
