import assert from "node:assert/strict";
import { profileNamed, PROFILES } from "../../src/agentrc/profiles.ts";
import { lintWorkflow } from "../../src/agentrc/reference/workflow.ts";
import { utf8 } from "../../src/io/streams.ts";
import { agentfile, lint, onTool, policy } from "../support/agentrc.ts";

const told = ({ findings }) => findings.map(({ rule, message }) => `${rule.id}: ${message}`).join("\n");

function lintState(state) {
  const spec = { startAt: "A", states: { A: state } };
  const file = { apiVersion: "agentrc.workflow/v0.1", kind: "AgentWorkflow", metadata: { name: "w" }, spec };
  return told(lintWorkflow({ name: "w.yaml", bytes: utf8(JSON.stringify(file)) }));
}
const task = (more) => lintState({ type: "Task", agent: "a.oci", end: true, ...more });

Deno.test("a task's agent may be any path, but not the text of an Agentfile", () => {
  for (const agent of ["./a.oci", "../a.oci", "_out/a.oci", ".a", "/srv/a.oci:v1", "./my agents/é.oci", "h.test/a:1"]) {
    assert.equal(task({ agent }), "", agent);
  }
  for (const agent of ["", "CMD /bin/true", agentfile(), "./a\nCMD b"]) {
    assert.match(task({ agent }), /^workflow-shape: [^\n]*$/, agent);
  }
});

Deno.test("lint names what the engine would refuse in a workflow", () => {
  assert.match(lintState({ type: "Succeed" }), /^workflow-not-runnable: .*the state type Succeed \(state "A"\)$/);
  assert.match(task({ inputPath: "$.a[*]" }), /^workflow-not-runnable: .*the path/);
  assert.match(task({ timeoutSeconds: 1e6 }), /^workflow-not-runnable: .*past the limit/);
  assert.doesNotMatch(task({ retry: 3 }), /not-runnable/);
});

Deno.test("lint names the directives that the runner would refuse", async () => {
  for (const line of ["URL https://a.test", "PLUGIN network", "LIMIT files 3", "RATELIMIT wipe 1/min"]) {
    assert.match(told(await lint(agentfile(line))), /^agent-not-runnable: .* with unsupported-/m, line);
  }
  for (const lines of [["LIMIT tool_calls 3"], ["FROM h.test/parent:1.0.0", "RATELIMIT wipe 1/min"]]) {
    assert.equal(told(await lint(agentfile(...lines))), "");
  }
});

Deno.test("lint names a tool whose permit needs a context, once", async () => {
  const linted = async (...statements) => told(await lint(agentfile("TOOL local:read", policy(...statements))));
  const denied = /^agent-not-runnable: .*every call of "read"[^\n]*$/;
  assert.match(await linted(onTool("permit", "read", ' when { context.path like "/a/*" }')), denied);
  const guarded = onTool("permit", "read", ' when { context has path && context.path like "/a/*" }');
  assert.match(await linted(guarded), denied);
  assert.equal(await linted(guarded, onTool("permit", "read")), "");
  assert.equal(await linted(onTool("permit", "read", " when { context == {} }")), "");
  const general = 'permit(principal, action, resource) when { context.path == "/a" };';
  assert.match(await linted(general), /^tool-not-permitted: [^\n]*$/);
});

Deno.test("a file of a later draft is told what to do", async () => {
  assert.match((await lint("IDENTITY name=a\n")).findings[0].fix, /AGENT in place of IDENTITY/);
});

Deno.test("a profile is known by its label, its middle part and its full name", () => {
  for (const [label, profile] of Object.entries(PROFILES)) {
    for (const name of [label, profile.split("/")[1], profile]) assert.equal(profileNamed(name), profile);
  }
  assert.equal(profileNamed("constructor"), undefined);
});
