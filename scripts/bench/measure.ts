import { join } from "node:path";
import { lossyText } from "../../src/io/streams.ts";
import { number } from "../../src/text/phrases.ts";
import { ROOT, stop } from "../process.ts";

export const SCRATCH = join(ROOT, ".cache", "bench");
export const INSTALLED = join(SCRATCH, "installed");

/** Other variables can slow one program and not its peer: NODE_EXTRA_CA_CERTS adds 30 ms to each start of Node. */
export const BARE_ENVIRONMENT = {
  clearEnv: true,
  env: { PATH: Deno.env.get("PATH") ?? "", HOME: Deno.env.get("HOME") ?? "" },
};

export interface Subject {
  command: string[];
  /** The run counts only if it ends with this code, or one of these, so that a crash is never timed as a fast check. */
  exitCode?: number | number[];
  /** Runs before each timed run. */
  prepare?(): void;
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

async function timeOnce({ command: [program, ...args], exitCode = 0, prepare }: Subject): Promise<number> {
  prepare?.();
  const child = new Deno.Command(program, { args, cwd: SCRATCH, stdout: "null", stderr: "null", ...BARE_ENVIRONMENT });
  const started = performance.now();
  const { code } = await child.output();
  const elapsed = performance.now() - started;
  if (![exitCode].flat().includes(code)) stop(`${[program, ...args].join(" ")} exited with ${code}, not ${exitCode}.`);
  return elapsed;
}

/** Median milliseconds of whole processes, after a warm-up. They take turns, so that a busy moment slows all. */
export async function medianTimes(subjects: readonly Subject[], rounds: number): Promise<number[]> {
  const times = subjects.map((): number[] => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [at, subject] of subjects.entries()) times[at].push(await timeOnce(subject));
  }
  return times.map((each) => median(each.slice(1)));
}

/** The median peak of resident memory in MiB, from runs of its own under GNU time. */
export async function peakMemory(subject: Subject, rounds = 3): Promise<number> {
  const log = join(SCRATCH, "memory.txt");
  const peaks: number[] = [];
  while (peaks.length < rounds) {
    await timeOnce({ ...subject, command: ["time", "--quiet", "-f", "%M", "-o", log, ...subject.command] });
    peaks.push(Number(lossyText(Deno.readFileSync(log))) / 1024);
  }
  return median(peaks);
}

export function duration(milliseconds: number): string {
  if (milliseconds >= 1000) return `${(milliseconds / 1000).toFixed(2)} s`;
  return `${milliseconds.toFixed(milliseconds < 10 ? 1 : 0)} ms`;
}

export const mebibytes = (amount: number): string => `${number(Math.round(amount))} MiB`;

export const times = (ratio: number): string => `${ratio.toFixed(ratio < 10 ? 2 : ratio < 100 ? 1 : 0)}x`;
