import { IoFailure, systemReason } from "./failure.ts";
import { statIfThere } from "./files.ts";
import { exitCleanlyOnInterrupt } from "./signals.ts";

const LONGEST_WAIT_SECONDS = 30;
const RETRY_MILLISECONDS = 15;

/** Runs `work` while no other ard-check does the same for this path. The lock is a file beside it. */
export async function whileLocked<T>(path: string, work: () => Promise<T>): Promise<T> {
  exitCleanlyOnInterrupt();
  const lock = `${statIfThere(path) ? Deno.realPathSync(path) : path}.lock`;
  const deadline = Date.now() + LONGEST_WAIT_SECONDS * 1000;
  while (!tryToCreate(lock, path)) {
    if (Date.now() > deadline) {
      throw new IoFailure("unwritable", `cannot write ${path}: ${lock} is in the way; delete it if no other run is on`);
    }
    await new Promise((resume) => setTimeout(resume, RETRY_MILLISECONDS));
  }
  const release = (): void => Deno.removeSync(lock);
  addEventListener("unload", release);
  try {
    return await work();
  } finally {
    removeEventListener("unload", release);
    release();
  }
}

function tryToCreate(lock: string, path: string): boolean {
  try {
    Deno.openSync(lock, { write: true, createNew: true }).close();
    return true;
  } catch (error) {
    if (error instanceof Deno.errors.AlreadyExists) return false;
    throw new IoFailure("unwritable", `cannot write ${path}: ${systemReason(error)}`);
  }
}
