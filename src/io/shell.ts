import { LIMITS } from "../limits.ts";
import { count, shorten } from "../text/phrases.ts";
import { systemReason } from "./failure.ts";
import { kill, killTree } from "./process.ts";
import { exitCleanlyOnInterrupt } from "./signals.ts";
import { type Bytes, concat, lossyText, tooLarge } from "./streams.ts";

// A process that escaped its group may hold the pipes open for ever.
const DRAIN_MILLISECONDS = 1000;

export interface ShellOptions {
  timeoutSeconds: number;
  env?: Record<string, string>;
  /** Without it, standard input is empty. */
  input?: string;
}

export interface ShellRun {
  ending: "exited" | "timed-out" | "too-much-output" | "not-started";
  /** Only if it exited by itself. */
  exitCode?: number;
  /** Unless it exited with 0, what happened, as in "it exited with 1: no such file". */
  failure?: string;
  stdout: Bytes;
  stderr: Bytes;
  /** Both outputs as text, also of a command that was stopped. */
  printed: string;
}

/** How the system's shell is given a command, exactly as it was typed. */
export function shellCall(
  command: string,
  os: string,
): { shell: string; args: string[]; windowsRawArguments: boolean } {
  if (os !== "windows") return { shell: "/bin/sh", args: ["-c", command], windowsRawArguments: false };
  // cmd does not understand the usual escaping of quotes. With /s it removes the outer pair and keeps the rest.
  return { shell: "cmd", args: ["/d", "/s", "/c", `"${command}"`], windowsRawArguments: true };
}

/** Runs a user's command. What it started is stopped when it exits, passes a limit or is interrupted. */
export async function runShell(command: string, { timeoutSeconds, env, input = "" }: ShellOptions): Promise<ShellRun> {
  const { shell, ...call } = shellCall(command, Deno.build.os);
  // A process group of its own holds even the children that outlive the shell.
  const grouping = { detached: Deno.build.os !== "windows" };
  exitCleanlyOnInterrupt();
  let child: Deno.ChildProcess;
  try {
    child = new Deno.Command(shell, { ...call, ...grouping, env, stdin: "piped", stdout: "piped", stderr: "piped" })
      .spawn();
  } catch (error) {
    const failure = `it could not be started: ${systemReason(error)}`;
    return { ending: "not-started", failure, stdout: concat([]), stderr: concat([]), printed: "" };
  }
  // A command may exit without reading its input.
  new Blob([input]).stream().pipeTo(child.stdin).catch(() => {});

  const killGroup = (): void => kill(-child.pid);
  function stop(): void {
    killTree(child);
    killGroup();
  }
  addEventListener("unload", stop);
  const limit = Promise.withResolvers<void>();
  const timer = setTimeout(limit.resolve, timeoutSeconds * 1000);
  let isTooMuch = false;
  const readers = [child.stdout.getReader(), child.stderr.getReader()];
  const outputs = Promise.all(readers.map((reader) =>
    collect(reader, () => {
      isTooMuch = true;
      limit.resolve();
    })
  ));
  const status = await Promise.race([child.status, limit.promise]);
  clearTimeout(timer);
  if (status) killGroup();
  else stop();
  removeEventListener("unload", stop);

  const drain = setTimeout(() => readers.forEach((reader) => reader.cancel().catch(() => {})), DRAIN_MILLISECONDS);
  const [[stdout, stderr]] = await Promise.all([outputs, child.status]);
  clearTimeout(drain);
  const kept = { stdout, stderr, printed: `${lossyText(stdout)}\n${lossyText(stderr)}` };
  if (isTooMuch) {
    return { ...kept, ending: "too-much-output", failure: tooLarge("its output", LIMITS.replyBytes).message };
  }
  if (!status) {
    return { ...kept, ending: "timed-out", failure: `it did not end within ${count(timeoutSeconds, "second")}` };
  }
  return { ...kept, ending: "exited", exitCode: status.code, failure: exitFailure(status.code, stderr) };
}

/** An exit code other than 0 in words, with the last line of the log. */
export function exitFailure(exitCode: number, stderr: Uint8Array): string | undefined {
  if (exitCode === 0) return undefined;
  // Some programs draw a box around their error.
  const unboxed = lossyText(stderr).replace(/[\u2500-\u257f]/g, "");
  const lastWords = shorten(unboxed.trim().split("\n").at(-1)!.trim(), 200);
  return `it exited with ${exitCode}${lastWords && `: ${lastWords}`}`;
}

async function collect(reader: ReadableStreamDefaultReader<Uint8Array>, onTooMuch: () => void): Promise<Bytes> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    size += piece.value.length;
    if (size > LIMITS.replyBytes) onTooMuch();
    else chunks.push(piece.value.slice());
  }
  return concat(chunks);
}
