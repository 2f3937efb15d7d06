// With the exit codes that shells give them.
const SIGNALS: [Deno.Signal, number][] = Deno.build.os === "windows"
  ? [["SIGINT", 130]]
  : [["SIGINT", 130], ["SIGQUIT", 131], ["SIGTERM", 143]];
const HANGUP_CODE = 129;

let isExitArranged = false;
let onSignal: (code: number) => void = Deno.exit;

/** As it is under nohup. Deno cannot ask whether a signal is ignored, but a child inherits that and shows it. */
function isHangupIgnored(): boolean {
  try {
    if (Deno.build.os === "linux") {
      // Quicker than a child. SIGHUP is the lowest bit of the mask.
      return /^SigIgn:.*[13579bdf]$/m.test(Deno.readTextFileSync("/proc/self/status"));
    }
    return new Deno.Command("/bin/sh", { args: ["-c", "kill -HUP $$"], clearEnv: true }).outputSync().success;
  } catch {
    return false;
  }
}

/** From now on, Ctrl-C or the like waits for a file that is being written, and lets "unload" listeners clean up. */
export function exitCleanlyOnInterrupt(): void {
  if (isExitArranged) return;
  isExitArranged = true;
  if (Deno.build.os !== "windows") {
    // This comes first, because a listener for any signal makes Deno stop ignoring SIGHUP.
    Deno.addSignalListener("SIGHUP", isHangupIgnored() ? () => {} : () => onSignal(HANGUP_CODE));
    // A limit on file size then fails the write, as a full disk does, and does not end the process.
    Deno.addSignalListener("SIGXFSZ", () => {});
  }
  for (const [signal, code] of SIGNALS) Deno.addSignalListener(signal, () => onSignal(code));
}

const LONGEST_DEAF_MILLISECONDS = 100;
let lastHeard = Date.now();

/** Signals are heard only when the event loop turns, which a run over local files may never let it do. */
export async function hearSignals(): Promise<void> {
  if (!isExitArranged || Date.now() - lastHeard < LONGEST_DEAF_MILLISECONDS) return;
  await new Promise((resume) => setTimeout(resume, 1));
  lastHeard = Date.now();
}

/** The first such signal resolves this with its exit code, so that the run can save its work. A second one ends it. */
export function deferInterrupt(): Promise<number> {
  exitCleanlyOnInterrupt();
  return new Promise((resolve) => {
    onSignal = (code) => {
      // A terminal that closes sends SIGHUP more than once.
      onSignal = (next) => next === HANGUP_CODE || Deno.exit(next);
      resolve(code);
    };
  });
}

/** Resolves on such a signal. However many come, ending is left to the caller. */
export function interrupted(): Promise<void> {
  exitCleanlyOnInterrupt();
  return new Promise((resolve) => onSignal = () => resolve());
}
