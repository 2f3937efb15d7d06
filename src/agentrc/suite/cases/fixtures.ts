import type { Rule } from "../../../engine/rule.ts";
import type { Case } from "../harness/trial.ts";

interface Declaration extends Pick<Rule, "id" | "profile" | "requirement" | "why" | "spec"> {
  /** What a wrong and a right implementation do. */
  bad: string;
  good: string;
  covers?: Case["covers"];
}

/** Every case is core: a profile is not passed unless all of its cases ran and passed. */
export function conformanceCase({ bad, good, covers, ...rule }: Declaration, run: Case["run"]): Case {
  return {
    rule: { ...rule, severity: "error", core: true, example: () => ({ kind: "implementation", bad, good }) },
    covers,
    run,
  };
}

/** For cases that bind only those who claim `profile` too. Their own profile can pass without them. */
export function whereClaimed(profile: string, cases: Case[]): Case[] {
  return cases.map((each) =>
    each.rule.profile === profile ? each : { ...each, rule: { ...each.rule, core: false }, alsoNeeds: profile }
  );
}

/** For a case that upstream does not have. */
export function ours(section: string): string {
  return `agentrc ${section}; a case of ard-check's own, not upstream's`;
}

export function policy(...statements: string[]): string {
  return ["POLICY", ...statements.map((statement) => `  ${statement}`), "END"].join("\n");
}

export const PERMIT_ALL = "permit(principal, action, resource);";

export function onTool(effect: "permit" | "forbid", tool: string, condition = ""): string {
  const scope = `principal, action == AgentRC::Action::"tool.invoke", resource == AgentRC::Tool::"${tool}"`;
  return `${effect}(${scope})${condition && ` when { ${condition} }`};`;
}
