import { join } from "node:path";
import { Draw } from "../../src/agentrc/suite/harness/draw.ts";
import { ROOT, stop } from "../process.ts";
import { type Mutant, mutantsOf } from "./mutants.ts";
import { judgeAll } from "./runner.ts";
import type { Outcome, Subject } from "./subject.ts";

const SUBJECTS = ["registry", "agentrc"];
const USAGE = `Usage: deno task mutate ${SUBJECTS.join("|")} [--sample=COUNT|all] [--seed=NUMBER] [FILE[:LINE]]...`;

const OPTION = /^--(sample=(all|[1-9]\d*)|seed=\d+)$/;
const option = (name: string): string | undefined =>
  Deno.args.find((arg) => arg.startsWith(`--${name}=`))?.split("=")[1];
const [name, ...places] = Deno.args.filter((arg) => !OPTION.test(arg));
if (!SUBJECTS.includes(name) || places.some((place) => place.startsWith("-"))) stop(USAGE);

const subjectUrl = new URL(`${name}/subject.ts`, import.meta.url).href;
const subject: Subject = (await import(subjectUrl)).default;
const originals = subject.files.map((file) => ({ file, source: Deno.readTextFileSync(join(ROOT, file)) }));
const wanted = originals.flatMap(mutantsOf).filter(isWanted);
if (wanted.length === 0) stop(`There is nothing to mutate there. The files are ${subject.files.join(", ")}.`);

const sample = option("sample") ?? subject.sample ?? "all";
const mutants = sample === "all" || Number(sample) >= wanted.length
  ? wanted
  : new Draw(Number(option("seed") ?? 1), name).shuffled(wanted).slice(0, Number(sample));
if (mutants !== wanted) console.log(`This is a sample of ${mutants.length} from ${wanted.length} mutants.`);

const outcomes: Outcome[] = [];
await judgeAll(subjectUrl, originals[0], mutants, (mutant, outcome) => {
  outcomes.push(outcome);
  if (outcome.kind === "survived" || places.length > 0) console.log(described(mutant, outcome));
});
const amount = (kind: Outcome["kind"]): number => outcomes.filter((one) => one.kind === kind).length;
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
  if (outcome.use === undefined) return `${heading}\n  survives`;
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
