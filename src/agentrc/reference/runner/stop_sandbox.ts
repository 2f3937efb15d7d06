import { kill } from "../../../io/process.ts";

const LOOKS = 200;
const PAUSE_MILLISECONDS = 5;

/**
 * Ends every process in a sandbox. They all die with its first process, but that one arranges to die with bubblewrap
 * only after it has set the sandbox up. So it is killed first, as soon as it exists.
 */
export async function stopSandbox(bubblewrap: Deno.ChildProcess): Promise<void> {
  let hasEnded = false;
  bubblewrap.status.then(() => hasEnded = true);
  for (let looks = 0; looks < LOOKS && !hasEnded; looks++) {
    const first = childOf(bubblewrap.pid);
    if (first !== undefined) {
      kill(first);
      break;
    }
    await new Promise((resume) => setTimeout(resume, PAUSE_MILLISECONDS));
  }
  kill(bubblewrap);
}

function childOf(parent: number): number | undefined {
  const pids = [...Deno.readDirSync("/proc")].map(({ name }) => Number(name)).filter(Number.isInteger);
  return pids.find((pid) => parentOf(pid) === parent);
}

function parentOf(pid: number): number | undefined {
  try {
    return Number(/^PPid:\s*(\d+)/m.exec(Deno.readTextFileSync(`/proc/${pid}/status`))?.[1]);
  } catch {
    // It has just ended, or belongs to another user.
    return undefined;
  }
}
