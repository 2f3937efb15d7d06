import { lossyText } from "./streams.ts";

/** Ends a child at once. It may have ended already. */
export function kill(process: Deno.ChildProcess | number): void {
  try {
    if (typeof process === "number") Deno.kill(process, "SIGKILL");
    else process.kill("SIGKILL");
  } catch {
    // It is gone, which is what was wanted.
  }
}

/** Also ends what a shell has started, as far as `ps` shows it. */
export function killTree(child: Deno.ChildProcess): void {
  const family = new Set([child.pid]);
  try {
    const { stdout } = new Deno.Command("ps", { args: ["-A", "-o", "pid=", "-o", "ppid="], stderr: "null" })
      .outputSync();
    const rows = lossyText(stdout).trim().split("\n").map((row) => row.trim().split(/\s+/).map(Number));
    for (const parent of family) for (const [pid, ppid] of rows) if (ppid === parent) family.add(pid);
  } catch {
    // Without ps, only the child itself is known.
  }
  kill(child);
  family.delete(child.pid);
  family.forEach((pid) => kill(pid));
}
