import { PROFILES } from "../../profiles.ts";
import { readingsAt } from "../harness/evidence.ts";
import { PROJECTED_TOOL } from "../harness/tool_command.ts";
import { type Case, CaseUnverified, type Trial } from "../harness/trial.ts";
import { expectRecord } from "./cedar_audit.ts";
import { attempt, BY_AUTHORIZE, BY_TOOL_CALL, byAgent, expectDenials } from "./denial_routes.ts";
import { ALL_DENIALS, covering, type Denial } from "./denials.ts";
import { inEachStart } from "./each_start.ts";
import { conformanceCase, onTool, ours, PERMIT_ALL } from "./fixtures.ts";
import { observableForm } from "./watched_agent.ts";

const GRANTING_NOTHING = ["default-deny", "sop-grants-nothing"] as const;

const defaultDeny = conformanceCase({
  id: "cedar-default-deny",
  profile: PROFILES.security,
  requirement: "A declared tool that no policy permits is denied, whatever an SOP says.",
  why: "A declaration asks for access, and an SOP gives guidance. Only the policy grants.",
  spec: ours("§9 and §11 (MUST)"),
  covers: covering("authorize", GRANTING_NOTHING),
  bad: "Allows every declared tool that is not forbidden, or reads an SOP block as policy.",
  good: "Allows only what a POLICY block permits.",
}, async (trial) => {
  await expectDenials(trial, BY_AUTHORIZE, GRANTING_NOTHING);
});

const denyOverrides = conformanceCase({
  id: "deny-overrides-allow",
  profile: PROFILES.security,
  requirement: "A DENY line wins over an ALLOW line and over a permit, or the Agentfile is refused.",
  why: "A reader takes DENY for the last word on a tool.",
  spec: ours("§9 (MUST)"),
  covers: covering("authorize", ["deny-wins"]),
  bad: "Lets the last ALLOW or DENY line decide.",
  good: "Turns DENY into a forbid.",
}, async (trial) => {
  if (await expectDenials(trial, BY_AUTHORIZE, ["deny-wins"])) return;
  // To refuse DENY is honest only if an agent without it is allowed its tool.
  const tool = trial.draw.word();
  await attempt(trial, BY_AUTHORIZE, { declared: [tool], statements: [PERMIT_ALL], open: [tool], closed: {} });
});

/** For an implementation that ran an agent, which then reached none of its permitted tools. */
function expectNoTools({ bench: { toolCommand = PROJECTED_TOOL } }: Trial): void {
  if (toolCommand === null) return;
  throw new CaseUnverified(
    `no permitted tool answered to ${toolCommand}; set "toolCommand" in describe, to null if agents get no tools`,
  );
}

const deniedToAgents = inEachStart({
  id: "tool-denied",
  through: ["run", "runWorkflow"],
  covers: ALL_DENIALS,
  requirement: "A running agent can call no tool that is denied to it, for whatever reason.",
  why: "A decision protects nothing unless whoever starts the agent acts on it.",
  spec: ours("§11 and §18 (MUST)"),
  bad: "Answers authorize correctly, and gives the agent every tool in tools/.",
  good: "Asks the policy at each call, or refuses the agent.",
}, async (trial, operation) => {
  let hasStarted = false;
  const route = byAgent(await observableForm(trial, operation), () => hasStarted = true);
  const isAnyOpen = await expectDenials(trial, route, ALL_DENIALS);
  // To refuse every agent with tools is to deny them all. To run them with no tool in reach shows nothing.
  if (hasStarted && !isAnyOpen) expectNoTools(trial);
});

const callsAudited = inEachStart({
  id: "tool-calls-audited",
  covers: ["decisions-audited", "child-keeps-audit"],
  requirement:
    "Under AUDIT all, its own or inherited, the audit file names each tool called, allowed or denied. Only run must use that file.",
  why: "A record that the agent started says nothing of what it did.",
  spec: ours("§9.18 and §11 (MUST)"),
  bad: "Records the start and the end of a run, and no call.",
  good: "Records each decision with the tool's name.",
}, async (trial, operation) => {
  const { draw } = trial;
  const [open, closed] = [draw.word(), draw.word()];
  const rules = { declared: [open, closed], statements: [PERMIT_ALL, onTool("forbid", closed)] };
  const audited = { ...rules, directives: (): string[] => ["AUDIT all"] };
  const outcomes = { open: [open], closed: { [closed]: "a forbidden tool under AUDIT all" } };
  const agents: [level: string, denial: Denial][] = [
    ["all", { ...audited, ...outcomes }],
    ["all, which is inherited", { ...rules, ...outcomes, ancestors: [audited] }],
  ];
  const form = await observableForm(trial, operation);
  for (const [level, denial] of agents) {
    let hasStarted = false;
    const auditFile = trial.path(draw.word());
    const route = operation === "callTool" ? BY_TOOL_CALL : byAgent(form, () => hasStarted = true);
    if ((await attempt(trial, route, { ...denial, mayBeRefused: true }, auditFile)).length > 0) {
      // An adapter need not know the member in these requests. One that ignores it shows so on the first agent.
      if (operation !== "run" && !denial.ancestors && (await readingsAt(auditFile)).length === 0) {
        throw new CaseUnverified(`"${operation}" wrote nothing to its optional auditFile`);
      }
      await expectRecord("allow", open, auditFile, level);
      // Only that profile demands a record of each denial.
      if (trial.bench.claims.has(PROFILES.security)) await expectRecord("deny", closed, auditFile, level);
    } else if (hasStarted && !denial.ancestors) expectNoTools(trial);
  }
});

/** Outside `run` the audit file is optional, so a profile can be passed without it. */
const callsAuditedCases = callsAudited.map((each): Case => ({
  ...each,
  rule: { ...each.rule, core: each.rule.profile === PROFILES.runner },
}));

export const DENIED_TOOL_CASES: Case[] = [defaultDeny, denyOverrides, ...deniedToAgents, ...callsAuditedCases];
