import assert from "node:assert/strict";
import { loadAgent, valid } from "../../src/agentrc/reference/agent/agent.ts";
import { Audit } from "../../src/agentrc/reference/agent/audit.ts";
import { readSource } from "../../src/agentrc/reference/agent/source.ts";
import { admit } from "../../src/agentrc/reference/runner/admission.ts";
import { agentfile, lint, onTool, PERMIT_ALL, policy } from "../support/agentrc.ts";
import { folder } from "../support/cli.ts";

const tool = (id) => `AgentRC::Tool::"${id}"`;
const action = (id) => `action == AgentRC::Action::"${id}"`;
const forbid = (scope, test) => policy(`forbid(${scope})${test ? ` when { ${test} }` : ""};`);
const forbidWhen = (test) => forbid("principal, action, resource", test);
const WIPE = `resource == ${tool("wipe")}`;
const GUARD = 'context has path && context.path like "/etc/*"';
const OPEN = ["TOOL local:wipe", "TOOL local:get_user", PERMIT_ALL];

const idle = async (...lines) =>
  (await lint(agentfile(...lines))).findings.filter(({ rule }) => rule.id === "forbid-never-matches");

/** How far the agent gets, and what its author is told. */
async function fate(lines, parentLines, files = {}) {
  using tree = folder({
    "Agentfile": agentfile(...parentLines ? ["FROM example.test/parent:1"] : [], ...lines),
    "parent/Agentfile": agentfile(...parentLines ?? []),
    ...files,
  });
  const agent = await loadAgent(await readSource(tree.path), () => readSource(tree.file("parent")));
  let stage = "not built";
  try {
    valid(agent);
    stage = "not run";
    const { notices } = await admit(agent, { mounts: new Map(), env: () => undefined }, new Audit([], () => {}));
    const told = notices.filter((notice) => /never matches|not checked/.test(notice));
    return told.length > 0 ? ["told", told.join()] : ["runs", ""];
  } catch ({ message }) {
    return [stage, message];
  }
}

const faults = [
  [policy(onTool("forbid", "local:wipe")), "not built", `write ${tool("wipe")}`],
  [policy(onTool("forbid", "Wipe")), "not built", `write ${tool("wipe")}`],
  [policy(onTool("forbid", "tools/wipe")), "not built", `write ${tool("wipe")}`],
  [policy(onTool("forbid", "get_*")), "not built", `write ${tool("get_user")}`],
  [forbid('principal, action, resource == Tool::"wipe"'), "not built", `write ${tool("wipe")}`],
  [forbid('principal, action, resource == Agentrc::Tools::"local:wipe"'), "not built", `write ${tool("wipe")}`],
  [forbid('principal, action, resource == AgentRC::Function::"wipe"'), "not built", `write ${tool("wipe")}`],
  [forbid("principal, action, resource is Tool"), "not built", "write AgentRC::Tool"],
  [forbid(`principal, ${action("tool.invok")}, resource`), "not built", '"tool.invoke"'],
  [forbid(`principal, ${action("execute")}, ${WIPE}`), "not built", '"tool.invoke"'],
  [forbid(`principal, ${action("function.invoke")}, ${WIPE}`), "not built", '"tool.invoke"'],
  [forbid('principal, action == Action::"tool.invoke", resource'), "not built", 'AgentRC::Action::"tool.invoke"'],
  [forbid(`principal == AgentRC::Agent::"ntoes", action, ${WIPE}`), "not built", 'AgentRC::Agent::"notes"'],
  [forbid(`principal == Agent::"notes", action, ${WIPE}`), "not built", 'AgentRC::Agent::"notes"'],
  [forbidWhen(`resource in [${tool("get_user")}, ${tool("local:wipe")}]`), "not built", `write ${tool("wipe")}`],
  [policy(`permit(principal, action, resource) when { resource != ${tool("a:wipe")} };`), "not built", tool("wipe")],
  ["DENY invoke local:wpie", "not built", "write DENY invoke local:wipe"],
  [forbid(`principal, action, ${WIPE}`, GUARD), "not run", "deny the tool outright"],
  [forbid(`principal, ${action("tool.invoke")}, resource`, GUARD), "not run", "deny the tool outright"],
  [policy(onTool("permit", "wipe", ` unless { ${GUARD} }`)), "not run", "deny the tool outright"],
  ["DENY invoke local:erase", "told", '"wipe" or "get_user"'],
  [forbid(`principal == AgentRC::Agent::"reviewer", action, ${WIPE}`), "told", 'AgentRC::Agent::"notes"'],
  [forbid(`principal, ${action("execute")}, resource`), "told", "tool.invoke"],
  [forbidWhen('resource == "erase"'), "told", "entities"],
  [forbidWhen('resource == "wipe"'), "not built", WIPE],
  [forbidWhen('resource has name && resource.name == "wipe"'), "not built", WIPE],
  [forbidWhen('action == "tool.invoke"'), "not built", action("tool.invoke")],
  [policy('permit(principal, action, resource) when { resource != "wipe" };'), "not built", WIPE],
  [forbidWhen('context has tool && context.tool == "wipe"'), "not run", WIPE],
  [forbidWhen(`resource == ${tool("get_user")} || (${WIPE} && context has path)`), "not run", "deny the tool outright"],
  [forbidWhen(`true && (resource == ${tool("get_user")} || resource == "wipe")`), "not built", WIPE],
  [forbidWhen('resource == AgentRC::Path::"/d/*"'), "not built", 'like "/d/*"'],
  [forbidWhen('context has path && context.path == "/d/*"'), "not built", 'like "/d/*"'],
  [forbidWhen('context has path && context.path like "private/*"'), "told", '"/private/*"'],
  [forbid('principal, action, resource == AgentRC::Host::"https://A.test/"'), "told", 'Host::"a.test"'],
];
for (const [line, expected, fix] of faults) {
  Deno.test(`${expected}: ${line.replace(/POLICY\n|\nEND/g, "")}`, async () => {
    const findings = await idle(...OPEN, line);
    assert.deepEqual(findings.map(({ place }) => place.line), [line.startsWith("DENY") ? 10 : 11]);
    assert.ok(findings[0].fix.includes(fix), findings[0].fix);
    const [stage, words] = await fate([...OPEN, line]);
    assert.equal(stage, expected);
    assert.ok(words.includes(`Agentfile:${findings[0].place.line}: `) && words.includes(fix), words);
  });
}

const sound = [
  [...OPEN, forbidWhen(`${"context has a && ".repeat(190)} true`)],
  [...OPEN, "DENY invoke local:wipe"],
  [...OPEN, forbidWhen(GUARD)],
  [...OPEN, forbid(`principal, action, ${WIPE}`, 'context.path == "/"')],
  [...OPEN, forbid(`principal, action, ${WIPE}`, "!(context has approved)")],
  [...OPEN, forbid(`principal, ${action("network.egress")}, resource`, "context has a && !(context has b)")],
  [...OPEN, forbidWhen(`${WIPE} || resource == ${tool("get_user")} || (${GUARD})`)],
  [...OPEN, policy('forbid(principal, action, resource) unless { principal == AgentRC::Agent::"notes" };')],
  [...OPEN, forbid(`principal, ${action("network.egress")}, resource == AgentRC::Host::"a.test"`)],
  [...OPEN, forbid(`principal, ${action("agent.delegate")}, resource == AgentRC::Agent::"other"`)],
  [...OPEN, forbid('principal, action, resource == AgentRC::Skill::"deploy"')],
  [...OPEN, forbidWhen(`resource != ${tool("local:wipe")}`)],
  ["ALLOW invoke local:get_user", policy(onTool("forbid", "shell"))],
  ["ALLOW invoke local:get_user", forbid(`principal, action, resource == ${tool("shell")}`, GUARD)],
  [policy(
    ...["notes", "notes2"].map((name) => `permit(principal == AgentRC::Agent::"${name}", action, resource);`),
    'forbid(principal == AgentRC::Agent::"notes2", action, resource);',
  )],
];
for (const lines of sound) {
  Deno.test(`no alarm: ${lines.at(-1).replace(/POLICY\n|\nEND/g, "").replaceAll("\n", " ").slice(0, 150)}`, async () => {
    assert.deepEqual(await idle(...lines), []);
    assert.deepEqual(await fate(lines), ["runs", ""]);
  });
}

Deno.test("a child's forbids are judged by what it inherits, and a parent's slip stops its child", async () => {
  assert.deepEqual(await idle("FROM example.test/parent:1", "TOOL local:wipes", PERMIT_ALL, "DENY invoke a:wipe"), []);
  assert.deepEqual(await fate(["DENY invoke local:wipe"], OPEN), ["runs", ""]);
  assert.equal((await fate(["DENY invoke local:wpie"], OPEN))[0], "not built");
  assert.equal((await fate(["DENY invoke local:erase"], OPEN))[0], "told");
  assert.match((await fate([], [...OPEN, "DENY invoke local:wpie"])).join(), /^not built.*parent.Agentfile:10/);
});

Deno.test("a slip in the policy file is found at its line, behind comments", async () => {
  const cedar = `// é; forbid\n\n// "\n@id("a;b")\n${onTool("forbid", "local:wipe")}\n`;
  assert.match((await fate(OPEN, undefined, { "policy/agent.cedar": cedar })).join(), /^not built.*agent\.cedar:5: /);
});

Deno.test("a policy too large to check says so", async () => {
  const lines = Array.from({ length: 5001 }, (_, index) => `DENY invoke a:t${index}`);
  assert.match((await idle(...lines)).at(-1).message, /not checked/);
});

Deno.test("a condition too deep for Cedar's JSON reader refuses a mount, and breaks nothing", async () => {
  for (const length of [54, 55, 56, 57, 58, 59, 60, 190]) {
    const [, words] = await fate([...OPEN, "MOUNT /w ro", forbidWhen(`${"true && ".repeat(length)} context has a`)]);
    assert.match(words, /^$|^unsupported-boundary/);
  }
});

Deno.test("beside tools that are allowed by name, a DENY of an undeclared one warns and the agent runs", async () => {
  for (const [name, fix] of [["wpie", /if you mean "wipe"/], ["shell", /remove the line/]]) {
    const lines = ["ALLOW invoke local:wipe", `DENY invoke local:${name}`];
    assert.match((await idle(...lines))[0].fix, fix);
    assert.equal((await fate(lines))[0], "told");
  }
});
