import assert from "node:assert/strict";
import { loadAgent, valid } from "../../src/agentrc/reference/agent/agent.ts";
import { Audit } from "../../src/agentrc/reference/agent/audit.ts";
import { readSource } from "../../src/agentrc/reference/agent/source.ts";
import { admit } from "../../src/agentrc/reference/runner/admission.ts";
import { CallLimits } from "../../src/agentrc/reference/runner/call_limits.ts";
import { agentfile, policy } from "../support/agentrc.ts";
import { folder } from "../support/cli.ts";

const ALL = "permit(principal, action, resource);";
const path = (id) => `AgentRC::Path::"${id}"`;
const forbid = (test) => `forbid(principal, action, resource) when { ${test} };`;
const permit = (test) => `permit(principal, action, resource) when { ${test} };`;
const forbidOn = (action, test) =>
  `forbid(principal, action == AgentRC::Action::"${action}", resource) when { ${test} };`;

/** The refusal of an agent with `MOUNT /w rw`, or "admitted". */
async function verdict(lines, parentLines) {
  using tree = folder({
    "Agentfile": agentfile("MOUNT /w rw", ...parentLines ? ["FROM example.test/parent:1"] : [], ...lines),
    "parent/Agentfile": agentfile("MOUNT /w rw", ...parentLines ?? []),
  });
  const agent = valid(await loadAgent(await readSource(tree.path), () => readSource(tree.file("parent"))));
  return await admit(agent, { mounts: new Map(), env: () => undefined }, new Audit([], () => {}))
    .then(() => "admitted", ({ message }) => message);
}

const mayDeny = [
  forbid('context.path like "/w/private/*"'),
  forbid('context has path && context.path like "*.env"'),
  forbid('"/w/a" == context.path'),
  forbid('context["path"] != "/w"'),
  forbid('["/x", "/w/a"].contains(context.path)'),
  forbid(`resource in [${path("/x")}, ${path("/w/a")}]`),
  forbid('context == { path: "/w/a" }'),
  forbid('[context.path].containsAny(["/w/a"])'),
  forbid('context.path like "/w/a*" && !(context.path like "/w/ab*")'),
  `forbid(principal, action, resource == ${path("/w/a")});`,
  `forbid(principal, action, resource is AgentRC::Path in ${path("/w/a")});`,
  'forbid(principal, action, resource) unless { context.path == "/w" || context.path like "/w/public/*" };',
  permit('context.path like "/w/a*" && context.missing'),
];
for (const statement of mayDeny) {
  Deno.test(`a mount is refused for ${statement}`, async () => {
    assert.match(await verdict([policy(ALL, statement)]), /^unsupported-boundary.*may deny it.*: (forbid|permit) ?\(/);
  });
}

const harmless = [
  [ALL, forbid('context.path like "/etc/*" || context.path like "/work/*" || context.path == "/wa"')],
  [ALL, forbidOn("tool.invoke", 'context.path like "/w/a*"')],
  [ALL, forbid('context has url && context.path like "/w/a*" || resource is AgentRC::Host')],
  [ALL, forbid('resource == AgentRC::Tool::"/w/a"')],
  [ALL, 'forbid(principal == AgentRC::Agent::"other", action, resource) when { context.path like "/w/a*" };'],
  [ALL, permit('context.path like "*.md"')],
  [permit('resource is AgentRC::Path && context.path like "/w*"')],
  [`permit(principal, action, resource == ${path("/w")});`, permit('context.path like "/w/*"')],
];
for (const statements of harmless) {
  Deno.test(`a mount is admitted under ${statements.at(-1)}`, async () => {
    assert.equal(await verdict([policy(...statements)]), "admitted");
  });
}

Deno.test("a forbid on writing is enforced by a read-only mount inside", async () => {
  const lines = [policy(ALL, forbidOn("filesystem.write", 'context.path like "/w/private/*"'))];
  assert.equal(await verdict([...lines, "MOUNT /w/private ro"]), "admitted");
  assert.match(await verdict([...lines, "MOUNT /w/private/deeper ro"]), /\/w\/private\/\*/);
});

Deno.test("a permit for only the mount's own path is refused, and the advice mends it", async () => {
  const statements = [`permit(principal, action, resource == ${path("/w")});`];
  for (const action of ["filesystem.read", "filesystem.write"]) {
    const message = await verdict([policy(...statements)]);
    assert.match(message, new RegExp(`${action}.*no permit covers.*Path::"/w"`));
    statements.push(message.split("Add to POLICY: ")[1]);
  }
  assert.equal(await verdict([policy(...statements)]), "admitted");
});

Deno.test("a parent's policy for paths below a mount counts too", async () => {
  assert.equal(await verdict([], [policy(ALL)]), "admitted");
  assert.match(await verdict([policy(ALL)], [policy(ALL, mayDeny[0])]), /in the parent.*\/w\/private\/\*/);
});

Deno.test("a rate holds over a sliding window, for its own tool, and a denied call is not counted", () => {
  const limits = new CallLimits([{ keyword: "RATELIMIT", arguments: ["local:a", "2/min"] }]);
  const calls = [["a", 0], ["a", 50], ["b", 51], ["a", 59], ["a", 60], ["a", 61], ["a", 110]];
  assert.deepEqual(
    calls.map(([tool, second]) => limits.take(tool, second * 1000) === undefined),
    [true, true, true, false, true, false, true],
  );
});
