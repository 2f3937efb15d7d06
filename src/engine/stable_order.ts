import type { Detail, Finding } from "./finding.ts";
import type { Gap } from "./result.ts";
import type { Rule } from "./rule.ts";

/** A finding that has no line and column yet. */
export interface Unplaced extends Omit<Detail, "repair"> {
  rule: Rule;
}

/** What gives findings their places. */
export interface Locator<Problem extends Unplaced = Unplaced> {
  name: string;
  findingsOf(problems: readonly Problem[]): Finding[];
}

const compare = (a = "", b = ""): number => a < b ? -1 : Number(a > b);

/** Checks run concurrently. These put what they said in an order that does not depend on timing. */
export function gapsInOrder(gaps: [Rule, Gap][]): [Rule, Gap][] {
  return gaps.sort(([, a], [, b]) =>
    compare(a.entry, b.entry) || compare(a.address, b.address) || compare(a.reason, b.reason)
  );
}

export function findingsInOrder(byDocument: ReadonlyMap<Locator, Unplaced[]>): Finding[] {
  const documents = [...byDocument].sort(([a, [first]], [b, [second]]) =>
    compare(a.name, b.name) || compare(first.entry, second.entry)
  );
  return documents.flatMap(([document, problems]) =>
    document.findingsOf(problems.sort((a, b) => compare(a.rule.id, b.rule.id) || compare(a.message, b.message)))
  );
}

/** Whether its commands are shorter than the other's, or else first in the alphabet. */
export function isSimplerToReproduce(finding: Finding, other: Finding): boolean {
  const [command, otherCommand] = [finding, other].map(({ reproduce = [] }) => reproduce.join());
  return command.length === otherCommand.length ? command < otherCommand : command.length < otherCommand.length;
}
