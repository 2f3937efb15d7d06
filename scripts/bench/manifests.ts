import { existsSync } from "node:fs";
import { join } from "node:path";
import { LIBRARY, NO_SHARED_CODE_CACHE, runArguments } from "../bundle.ts";
import { ROOT } from "../process.ts";
import { faultyEntries, manifestText, validEntries, withWideText, written } from "./inputs.ts";
import { duration, INSTALLED, mebibytes, median, medianTimes, peakMemory, type Subject, times } from "./measure.ts";
import { floor, lighthouse } from "./peers.ts";

const LARGE = 100_000;
const MANY = 1000;
const CORPUS = join(ROOT, "..", "shared", "corpus", "ard");

/** The milliseconds of parsing alone, of Lighthouse and of ard-check. */
type Timing = number[];

const lead = ([, peer, ours]: Timing): number => peer / ours;
const row = (work: string, timing: Timing): string[] => [work, ...timing.map(duration), times(lead(timing))];

function* medianAndWorst(work: string, timings: Timing[]): Generator<string[]> {
  const leads = timings.map(lead);
  yield row(`${work}, the median one`, timings[leads.indexOf(median(leads))]);
  yield row(`${work}, the worst one`, timings[leads.indexOf(Math.min(...leads))]);
}

export async function* manifestRows(ardCheck: string[]): AsyncGenerator<string[]> {
  const programs = [floor(), await lighthouse(), [...ardCheck, "manifest"]];
  const subjects = (file: string, exitCode = 0): Subject[] =>
    programs.map((program) => ({ command: [...program, file], exitCode }));
  yield ["Work", "Parse only", "Lighthouse", "ard-check", "Times Lighthouse's speed"];

  if (existsSync(CORPUS)) {
    const release = [Deno.execPath(), ...runArguments(join(INSTALLED, LIBRARY), NO_SHARED_CODE_CACHE), "manifest"];
    const installed: Timing[] = [];
    const released: Timing[] = [];
    for (const { name } of Deno.readDirSync(CORPUS)) {
      if (!name.endsWith(".json")) continue;
      const all = [...programs, release].map((each) => ({ command: [...each, join(CORPUS, name)], exitCode: [0, 1] }));
      const [parsing, peer, withCache, withoutCache] = await medianTimes(all, 5);
      installed.push([parsing, peer, withCache]);
      released.push([parsing, peer, withoutCache]);
    }
    yield* medianAndWorst(`${installed.length} real manifests`, installed);
    yield* medianAndWorst("The same with a release's flags", released);
  }

  const valid = validEntries(LARGE);
  const large = written("large.json", manifestText(valid));
  yield row("100,000 valid entries", await medianTimes(subjects(large), 7));
  const variants = [
    ["100,000 entries, not all ASCII", valid.map(withWideText)],
    ["100,000 entries, each with a warning", valid.map((entry) => ({ ...entry, representativeQueries: undefined }))],
  ] as const;
  for (const [work, entries] of variants) {
    yield row(work, await medianTimes(subjects(written("variant.json", manifestText(entries))), 7));
  }

  const [, , faulty] = subjects(written("variant.json", manifestText(faultyEntries(LARGE))), 1);
  yield ["100,000 entries, each with an error", "", "", duration((await medianTimes([faulty], 3))[0]), ""];

  const peaks: number[] = [];
  for (const subject of subjects(large)) peaks.push(await peakMemory(subject));
  yield ["100,000 valid entries, peak memory", ...peaks.map(mebibytes), ""];

  for (let index = 0; index < MANY; index++) written(`many/${index}/ard.json`, manifestText(validEntries(5, index)));
  yield ["1,000 manifests in one call", "", "", duration((await medianTimes([subjects("many")[2]], 9))[0]), ""];
}
