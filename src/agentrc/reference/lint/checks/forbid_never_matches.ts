import { rulesOf } from "../../../../engine/rule.ts";
import { PROFILES } from "../../../profiles.ts";
import { valuesOf } from "../../agentfile/declarations.ts";
import { rangeFrom } from "../../agentfile/problem.ts";
import { adding } from "../../agentfile/rule_examples.ts";
import { denialsIn } from "../../policy/idle_forbids/denials.ts";
import { findIdleForbids } from "../../policy/idle_forbids/find.ts";
import type { AgentfileCheck } from "./check.ts";

const forbidding = (tool: string): string =>
  `ALLOW invoke local:wipe\nPOLICY\n  forbid(principal, action, resource == AgentRC::Tool::"${tool}");\nEND`;

const rule = rulesOf(PROFILES.security)({
  id: "forbid-never-matches",
  severity: "warning",
  requirement: "Each forbid and DENY can match a request, unless it is plainly a precaution.",
  why: "Cedar accepts any name, so after a slip the agent may do what the policy seems to forbid.",
  spec: "agentrc §10 and §11",
  example: () => adding(forbidding("local:wipe"), forbidding("wipe")),
});

export const forbidNeverMatches: AgentfileCheck = {
  rule,
  needsPolicy: true,
  async run({ directives, policy }) {
    if (policy.foreignBlock || (await policy.errors()).length > 0) return { notVerified: "the policy does not parse" };
    if ((await policy.statements()).flatMap(denialsIn).length === 0) {
      return { notOffered: "there is no forbid or DENY" };
    }
    const hasParent = valuesOf(directives, "FROM").some((reference) => reference.includes("/"));
    const idle = await findIdleForbids(policy, directives, hasParent);
    if (idle.length === 0 && hasParent) return { notVerified: "a parent package may declare what is forbidden" };
    return idle.map(({ message, fix, offset, length, isInFile }) => {
      return { rule, message, fix, range: rangeFrom(offset, length), isInPolicyFile: isInFile };
    });
  },
};
