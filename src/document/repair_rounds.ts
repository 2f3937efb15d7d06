import type { Finding, TextEdit } from "../engine/finding.ts";
import type { Observations } from "../engine/result.ts";
import type { Rule } from "../engine/rule.ts";
import type { Bytes } from "../io/streams.ts";
import { applyEdits } from "./edits.ts";

export const LEFT_FOR_SIGNER =
  "; --fix leaves this, since a signature or digest may cover it: renew that after the edit";

// One repair can uncover another: mediaType becomes type, and then its value proves to be the old MCP type.
const MOST_ROUNDS = 16;

export interface RepairChoice {
  /** Whether the repairs that need a look are made too. */
  includesSuggested?: boolean;
  /** The rules whose findings are left as they are. */
  ignored?: ReadonlySet<Rule>;
  only?: ReadonlySet<Rule>;
}

export interface Repaired {
  bytes: Bytes;
  /** How many repairs were made, by rule id. */
  repairs: Record<string, number>;
  /** The edits of each round, in the order of the text that the round before it left. */
  rounds: TextEdit[][];
  /** The check of `bytes`. */
  observations: Observations;
}

/** Checks and edits until nothing is left to repair. Findings in other documents than `name` are left. */
export async function repairInRounds(
  name: string,
  bytes: Bytes,
  assess: (bytes: Bytes) => Promise<Observations>,
  options: RepairChoice,
): Promise<Repaired> {
  const { includesSuggested } = options;
  const isWanted = ({ rule, document, repair, isSuggested }: Finding): boolean =>
    repair !== undefined && document === name && (includesSuggested || !isSuggested) && isAskedFor(rule, options);
  const repairs: Record<string, number> = {};
  const rounds: TextEdit[][] = [];
  while (true) {
    const observations = await assess(bytes);
    const repairable = withoutOverlaps(observations.findings.filter(isWanted));
    if (repairable.length === 0 || rounds.length === MOST_ROUNDS) return { bytes, repairs, rounds, observations };
    for (const { rule } of repairable) repairs[rule.id] = (repairs[rule.id] ?? 0) + 1;
    const edits = orderedEdits(repairable).map(({ edit }) => edit);
    rounds.push(edits);
    bytes = applyEdits(bytes, edits);
  }
}

export function isAskedFor(rule: Rule, { ignored, only }: RepairChoice): boolean {
  return !ignored?.has(rule) && (!only || only.has(rule));
}

function orderedEdits(findings: Finding[]): { edit: TextEdit; finding: Finding }[] {
  return findings.flatMap((finding) => finding.repair!.map((edit) => ({ edit, finding })))
    .sort((a, b) => a.edit.start - b.edit.start);
}

/** A repair that encloses a part of another waits for the next round. */
function withoutOverlaps(findings: Finding[]): Finding[] {
  const edits = orderedEdits(findings);
  const waiting = new Set(
    edits.filter(({ edit }, at) => edit.end > edits[at + 1]?.edit.start).map(({ finding }) => finding),
  );
  return findings.filter((finding) => !waiting.has(finding));
}
