import type { Variant } from "./mutants.ts";
import { judgeOf, type Outcome } from "./subject.ts";

export interface Job {
  subjectUrl: string;
  original: Variant;
  mutant: Variant;
}

const port = self as unknown as Worker;
let judge: (mutant: Variant) => Promise<Outcome>;

port.onmessage = async ({ data: { subjectUrl, original, mutant } }: MessageEvent<Job>) => {
  judge ??= await judgeOf((await import(subjectUrl)).default, original);
  port.postMessage("judging");
  port.postMessage(await judge(mutant));
};
