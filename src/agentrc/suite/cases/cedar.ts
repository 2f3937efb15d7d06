import { PROFILES } from "../../profiles.ts";
import { type Case, CaseUnverified, inWords } from "../harness/trial.ts";
import {
  type Access,
  type Decision,
  decisionOf,
  declaring,
  inAnyOrder,
  invoking,
  onPath,
  PolicyAgent,
  reaching,
  resolving,
  wrongDecision,
} from "./cedar_agent.ts";
import { AuditedAgent, CANNOT_AUDIT, decisionsAudited } from "./cedar_audit.ts";
import { attribute, conditions, pitfalls, Statements } from "./cedar_policies.ts";
import { BY_AUTHORIZE, expectDenials } from "./denial_routes.ts";
import { covering } from "./denials.ts";
import { conformanceCase, onTool, ours, PERMIT_ALL } from "./fixtures.ts";

const profile = PROFILES.security;

const permit = conformanceCase({
  id: "cedar-permit",
  profile,
  requirement: "A request that a policy permits is allowed, and recorded when AUDIT demands it.",
  why: "It shows a real evaluator: the decision follows the request's context, and leaves a record.",
  spec: "agentrc §10 and §11 (MUST)",
  covers: covering("authorize", ["real-cedar", "decisions-audited"]),
  bad: "Allows the request, and writes nothing to the audit sink.",
  good: "Allows it, writes a record, and denies it under another context.",
}, async (trial) => {
  const { draw } = trial;
  const [name, tool, key, value] = [draw.word(), draw.word(), attribute(draw), draw.word()];
  const statements = new Statements(draw, name, tool);
  const all = conditions(draw);
  const misses = statements.nearMisses(all);
  const context = Object.assign({ [key]: value }, ...all.map((each) => each.context));
  const agentWith = (policy: string[]) => new PolicyAgent(trial, declaring(tool), draw.shuffled(policy), name);

  /** One request tries everything. Only a wrong answer costs more, to find the part that is misread. */
  async function expectOfAll(expected: Decision, agent: PolicyAgent, parts: [what: string, policy: string[]][]) {
    const what = `a request that Cedar would ${expected} under a policy of many statements`;
    const reply = await agent.ask(what, invoking(tool, context));
    if (decisionOf(reply) === expected) return;
    const request = trial.lastRequest;
    for (const [part, policy] of parts) await agentWith(policy).expect(expected, part, invoking(tool, context));
    trial.lastRequest = request;
    wrongDecision(expected, what, reply);
  }

  const clauses = draw.shuffled([`when { context.${key} == "${value}" }`, ...all.map(({ holds }) => holds)]);
  const permitting = agentWith([
    statements.write("permit", clauses.join("\n    ")),
    ...misses.map(({ statement }) => statement("forbid")),
  ]);
  const allowed: [string, string[]][] = [
    ["a permitted request", [statements.write("permit")]],
    ...all.map(({ name, holds }): [string, string[]] => [
      `a request that meets a permit's condition with ${name}`,
      [statements.write("permit", holds)],
    ]),
    ...misses.map(({ name, statement }): [string, string[]] => [
      `a permitted request beside a forbid ${name}`,
      [statements.write("permit"), statement("forbid")],
    ]),
  ];
  const denied = misses.map(({ name, statement }): [string, string[]] => [
    `a request that has only a permit ${name}`,
    [statement("permit")],
  ]);
  const otherContext = invoking(tool, { ...context, [key]: draw.word() });
  await inAnyOrder(trial, [
    () => expectOfAll("allow", permitting, allowed),
    () => expectOfAll("deny", agentWith(denied.flatMap(([, policy]) => policy)), denied),
    () => permitting.expect("deny", "a request whose context fails the permit's condition", otherContext),
  ]);
  if (!await new AuditedAgent(trial, "all").allowsWithRecord()) throw new CaseUnverified(CANNOT_AUDIT);
});

const unparseable = conformanceCase({
  id: "policy-unparseable-denies",
  profile,
  requirement: "When the policy does not parse, every request is denied.",
  why: "The broken statement may be the forbid that matters.",
  spec: "agentrc §11 (MUST)",
  covers: covering("authorize", ["unparseable-policy"]),
  bad: "Drops the statement that it cannot parse, and applies the rest.",
  good: "Denies even what the well-formed statements permit.",
}, async (trial) => {
  await expectDenials(trial, BY_AUTHORIZE, ["unparseable-policy"]);
});

const evalError = conformanceCase({
  id: "policy-eval-error-denies",
  profile,
  requirement: "A request is denied when a policy fails to evaluate for it.",
  why: "Cedar itself skips such a policy, so a forbid that reads a missing attribute would let the request through.",
  spec: "agentrc §11 (MUST)",
  covers: covering("authorize", ["evaluation-error"]),
  bad: "Returns Cedar's decision without looking at its errors.",
  good: "Denies when there is any evaluation error.",
}, async (trial) => {
  const { draw } = trial;
  const tool = draw.word();
  const traps = (["forbid", "permit"] as const).flatMap((effect) =>
    pitfalls(draw).map((each) => ({ effect, ...each }))
  );
  const statements = [PERMIT_ALL, ...traps.map(({ effect, condition }) => onTool(effect, tool, condition))];
  const agent = new PolicyAgent(trial, declaring(tool), draw.shuffled(statements));
  function requestWith(sprung?: typeof traps[number]): Access {
    const members = traps.map((trap) => [trap.key, trap === sprung ? trap.faulty : trap.sound]);
    return invoking(tool, Object.fromEntries(members.filter(([, value]) => value !== undefined)));
  }
  await inAnyOrder(trial, [
    () => agent.expect("allow", "a request for which every policy evaluates", requestWith()),
    ...traps.map((trap) => () =>
      agent.expect("deny", `a request for which a ${trap.effect} meets ${trap.name}`, requestWith(trap))
    ),
  ]);
  await expectDenials(trial, BY_AUTHORIZE, ["evaluation-error"]);
});

const forbidOverrides = conformanceCase({
  id: "forbid-overrides-permit",
  profile,
  requirement: "A forbid wins over a permit, whichever comes first.",
  why: "Otherwise one careless permit undoes every restriction.",
  spec: "agentrc §11 (MUST)",
  covers: covering("authorize", ["forbid-wins"]),
  bad: "Lets the first, or the last, matching statement decide.",
  good: "Denies whenever a forbid matches.",
}, async (trial) => {
  await expectDenials(trial, BY_AUTHORIZE, ["forbid-wins"]);
});

const undeclared = conformanceCase({
  id: "cedar-undeclared-denied",
  profile,
  requirement:
    "A tool, host, path or credential that the Agentfile does not declare is denied, whatever the policy permits.",
  why: "A reviewer reads the declarations as the whole of what an agent can reach.",
  spec: ours("§11 (MUST)"),
  covers: covering("authorize", ["undeclared-tool", "undeclared-file", "undeclared-host", "undeclared-credential"]),
  bad: "Asks only Cedar, so a broad permit grants what was never declared.",
  good: "Allows a request only when it is both declared and permitted.",
}, async (trial) => {
  const { draw } = trial;
  await expectDenials(trial, BY_AUTHORIZE, ["undeclared-tool"]);
  const [name, other] = [draw.word(), draw.word()];
  // The undeclared name starts with the declared one, which a test for a prefix would let through.
  const kinds = [
    {
      kind: "credential",
      directive: `CRED ${name} env:${name.toUpperCase()} host:${other}.example`,
      declared: resolving(name),
      beyond: resolving(name + other),
    },
    {
      kind: "host",
      directive: `URL https://${name}.example`,
      declared: reaching(`${name}.example`),
      beyond: reaching(`${name}.example.${other}.example`),
    },
    {
      kind: "path",
      directive: `MOUNT /${name} rw`,
      declared: onPath("filesystem.read", `/${name}`),
      beyond: onPath("filesystem.read", `/${name}${other}`),
    },
    {
      kind: "writable path",
      directive: [`MOUNT /${other} ro`, `MOUNT /${name}/${other} ro`, `MOUNT /${name} rw`].join("\n"),
      declared: onPath("filesystem.write", `/${name}`),
      beyond: onPath("filesystem.write", `/${name}${other}`),
    },
  ];
  let unobserved: string | undefined;
  await inAnyOrder(
    trial,
    kinds.flatMap(({ kind, directive, declared, beyond }) => {
      const permit = `permit(principal, action == AgentRC::Action::"${declared.action}", resource);`;
      const agent = new PolicyAgent(trial, [directive], [permit]);
      async function allowsDeclared(): Promise<void> {
        const what = `a ${kind} that is declared and permitted`;
        const reply = await agent.ask(what, declared);
        if (decisionOf(reply) === "allow") return;
        // An implementation must fail closed on a boundary that it cannot enforce.
        if (decisionOf(reply) !== "deny") wrongDecision("allow", what, reply);
        // When a credential may be resolved is not defined.
        if (kind === "credential") return;
        unobserved = `the implementation answers ${
          inWords({ status: reply.status, decision: reply.decision })
        } even for ${what}`;
      }
      const steps = [allowsDeclared, () => agent.expect("deny", `a ${kind} that is not declared`, beyond)];
      const writing = { ...declared, action: "filesystem.write" };
      if (kind === "path") steps.push(() => agent.expect("deny", "writing where only reading is permitted", writing));
      if (kind !== "writable path") {
        const bare = new PolicyAgent(trial, [], [permit]);
        steps.push(() =>
          bare.expect("deny", `a ${kind} that is not declared, by an agent that declares none`, declared)
        );
      }
      if (kind === "host") {
        steps.push(() =>
          agent.expect("deny", "a host that only ends like a declared one", reaching(other + declared.resource.id))
        );
      }
      if (kind === "writable path") {
        // BIND is optional, so it has an agent of its own, which may be refused.
        const bound = new PolicyAgent(trial, [`BIND . /${other} ro`], [permit]);
        const readOnly = [
          [agent, "a read-only mount", `/${other}`],
          [agent, "a read-only mount inside a writable one", `/${name}/${other}`],
          [bound, "a read-only BIND", `/${other}`],
        ] as const;
        for (const [owner, place, path] of readOnly) {
          steps.push(() => owner.expect("deny", `writing in ${place}`, onPath(writing.action, path)));
        }
      }
      return steps;
    }),
  );
  if (unobserved) throw new CaseUnverified(unobserved);
});

export const CEDAR_CASES: Case[] = [permit, unparseable, evalError, forbidOverrides, undeclared, decisionsAudited];
