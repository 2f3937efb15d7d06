import { rmSync } from "node:fs";
import { join } from "node:path";
import { number } from "../../src/text/phrases.ts";
import { must } from "../process.ts";
import { duration, medianTimes, SCRATCH, times } from "./measure.ts";
import { type Job, WORKS } from "./works.ts";

export async function* scalingRows(ardCheck: string[]): AsyncGenerator<string[]> {
  const [program, ...rest] = ardCheck;
  const run = (...args: string[]) =>
    must(program, [...rest, ...args], { cwd: SCRATCH, stdout: "null", stderr: "null" });
  yield ["Work", "Sizes", "ard-check"];
  for (const { name, unit, sizes, at } of WORKS) {
    const jobs: Job[] = [];
    for (const size of sizes) jobs.push(await at(size, run));
    const measured = await medianTimes(jobs.map((job) => ({ ...job, command: [...ardCheck, ...job.command] })), 3);
    await Promise.all(jobs.map(({ server }) => server?.close()));
    // init saves its base URL there, and later rows must not read it.
    rmSync(join(SCRATCH, "ard-check.json"), { force: true });
    const figure = `${measured.map(duration).join(", ")} (${times(measured[2] / measured[1])})`;
    yield [name, `${sizes.map(number).join(", ")} ${unit}`, figure];
  }
}
