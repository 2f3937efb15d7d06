import { stop } from "../process.ts";
import type { Mutant, Variant } from "./mutants.ts";
import type { Outcome } from "./subject.ts";
import type { Job } from "./worker.ts";

const PATIENCE_MILLISECONDS = 120_000;

/** Judges the mutants in one worker for each core. A worker can be ended when a mutant loops for ever. */
export async function judgeAll(
  subjectUrl: string,
  original: Variant,
  mutants: Mutant[],
  onOutcome: (mutant: Mutant, outcome: Outcome) => void,
): Promise<void> {
  const waiting = [...mutants];
  async function work(): Promise<void> {
    let worker: Worker | undefined;
    for (let mutant = waiting.shift(); mutant; mutant = waiting.shift()) {
      worker ??= new Worker(new URL("worker.ts", import.meta.url), { type: "module" });
      const outcome = await ask(worker, { subjectUrl, original, mutant });
      onOutcome(mutant, outcome ?? { kind: "unusable" });
      if (outcome) continue;
      worker.terminate();
      worker = undefined;
    }
    worker?.terminate();
  }
  await Promise.all(Array.from({ length: navigator.hardwareConcurrency }, work));
}

function ask(worker: Worker, job: Job): Promise<Outcome | undefined> {
  return new Promise((resolve) => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    worker.onerror = ({ message }) => stop(message);
    worker.onmessage = ({ data }) => {
      clearTimeout(timer);
      // The time that a new worker spends on the original does not count against its first mutant.
      if (data === "judging") timer = setTimeout(() => resolve(undefined), PATIENCE_MILLISECONDS);
      else resolve(data);
    };
    worker.postMessage(job);
  });
}
