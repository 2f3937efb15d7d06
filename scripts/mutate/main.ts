import { join } from "node:path";
import { ROOT, stop } from "../process.ts";
import { type Mutant, mutantsOf } from "./mutants.ts";
import { outcomesOf } from "./runner.ts";
import type { Outcome, Subject } from "./subject.ts";

const SUBJECTS = ["registry"];

const [name, ...places] = Deno.args;
if (!SUBJECTS.includes(name)) stop(`Usage: deno task mutate ${SUBJECTS.join("|")} [FILE[:LINE]]...`);

const subjectUrl = new URL(`${name}/subject.ts`, import.meta.url).href;
const subject: Subject = (await import(subjectUrl)).default;
const originals = subject.files.map((file) => ({ file, source: Deno.readTextFileSync(join(ROOT, file)) }));
const mutants = originals.flatMap(mutantsOf).filter(isWanted);
if (mutants.length === 0) stop(`There is nothing to mutate there. The files are ${subject.files.join(", ")}.`);

const outcomes = await outcomesOf(subjectUrl, originals[0], mutants);
for (const mutant of mutants) {
  const outcome = outcomes.get(mutant)!;
  if (outcome.kind === "survived" || places.length > 0) console.log(described(mutant, outcome));
}
const amount = (kind: Outcome["kind"]): number => [...outcomes.values()].filter((one) => one.kind === kind).length;
console.log(
  `${mutants.length} mutants: ${amount("unusable")} do not start or end, ${amount("unchanged")} change nothing, ` +
    `${amount("caught")} are caught, and ${amount("survived")} survive.`,
);

function isWanted({ file, line }: Mutant): boolean {
  return places.length === 0 || places.some((place) => file.endsWith(place) || `${file}:${line}`.endsWith(place));
}

function described({ file, line, before, after }: Mutant, outcome: Outcome): string {
  const heading = `${file}:${line}  ${brief(before)}  =>  ${brief(after)}`;
  if (outcome.kind === "caught") return `${heading}\n  caught by ${outcome.rules.join(", ")}`;
  if (outcome.kind !== "survived") return `${heading}\n  ${outcome.kind}`;
  const { use, expected, actual } = outcome;
  let same = 0;
  while (expected[same] === actual[same]) same++;
  const from = Math.max(0, same - 30);
  return `${heading}\n  survives: ${use}\n  - ${brief(expected.slice(from))}\n  + ${brief(actual.slice(from))}`;
}

function brief(text: string): string {
  const line = text.replace(/\s+/g, " ");
  return line.length > 90 ? `${line.slice(0, 90)}…` : line;
}
