import type { Finding } from "../../../engine/finding.ts";
import { count, listed, quote } from "../../../text/phrases.ts";
import { lintAgentfile } from "../lint/lint_agentfile.ts";
import type { Directive } from "../agentfile/parse.ts";
import { valuesOf } from "../agentfile/declarations.ts";
import { type IdleForbidInWords, idleForbidsOf, refuseSlips } from "./idle_forbids.ts";
import { inherit, permitsAgainstForbids, widenings } from "./inheritance.ts";
import type { Policy } from "../policy/policy.ts";
import { Refusal } from "./refusal.ts";
import type { AgentSource, Files } from "./source.ts";

/** One Agentfile in a line of inheritance. */
export interface Generation {
  source: AgentSource;
  directives: Directive[];
  policy: Policy;
}

export interface Agent {
  /** The agent's own Agentfile, then its parent's, and so on. */
  generations: Generation[];
  /** Its own directives with what it inherits. */
  directives: Directive[];
  /** The errors in its own Agentfile. With any, its parents have not been looked at. */
  errors: Finding[];
  warnings: Finding[];
  /** The forbids of every generation that match nothing. */
  idleForbids: IdleForbidInWords[];
}

/** The package that a FROM names, or undefined for an ordinary image. */
export type ParentResolver = (reference: string, child: AgentSource) => Promise<AgentSource | undefined>;

const MOST_ANCESTORS = 8;

/** Reads an agent with its ancestors. It refuses one that widens a parent. */
export async function loadAgent(source: AgentSource, resolveParent: ParentResolver, depth = 0): Promise<Agent> {
  const { observations, directives, policy } = await lintAgentfile(source.agentfile, source.policyFile, source.folder);
  const errors = observations.findings.filter(({ severity }) => severity === "error");
  const warnings = observations.findings.filter(({ severity }) => severity === "warning");
  const own: Generation = { source, directives, policy };
  const [reference] = valuesOf(directives, "FROM");
  const alone = { generations: [own], directives, errors, warnings };
  if (errors.length > 0) return { ...alone, idleForbids: [] };
  if (reference === undefined) return { ...alone, idleForbids: await idleForbidsOf(own, directives) };
  if (depth >= MOST_ANCESTORS) {
    throw new Refusal(`FROM leads through more than ${MOST_ANCESTORS} parents, or in a circle`);
  }

  const parentSource = source.parent === undefined ? await resolveParent(reference, source) : source.parent;
  if (!parentSource) return { ...alone, idleForbids: await idleForbidsOf(own, directives) };
  const parent = withoutErrors(await loadAgent(parentSource, resolveParent, depth + 1));
  const violations = [
    ...widenings(directives, parent.directives),
    ...await Array.fromAsync(permitsAgainstForbids(own, parent.generations)),
  ];
  if (violations.length > 0) {
    throw new Refusal(
      `${source.agentfile.name} widens its parent ${quote(reference)}: ${listed([...new Set(violations)])}`,
    );
  }
  const effective = inherit(directives, parent.directives);
  return {
    generations: [own, ...parent.generations],
    directives: effective,
    errors,
    warnings,
    idleForbids: [...await idleForbidsOf(own, effective), ...parent.idleForbids],
  };
}

/** For an agent that is to be built or run. */
export function valid(agent: Agent): Agent {
  refuseSlips(withoutErrors(agent).idleForbids);
  return agent;
}

function withoutErrors(agent: Agent): Agent {
  const { errors, generations: [{ source }] } = agent;
  if (errors.length > 0) throw new Refusal(`${source.agentfile.name} has ${count(errors.length, "error")}`, errors);
  return agent;
}

/** The agent's files laid over its ancestors'. */
export function filesOf({ generations }: Agent): Files {
  return new Map(generations.toReversed().flatMap(({ source, directives }) => [...source.files(directives)]));
}
