import { replaceFile } from "../../io/atomic_write.ts";
import { isFolder, statIfThere } from "../../io/files.ts";
import { type Invocation, UsageError } from "../command.ts";
import { exitCleanlyOnInterrupt } from "../signals.ts";
import { batched } from "../terminal.ts";

/** Before any work is done: each file to be written has a folder, and is nothing else that the run uses. */
export function checkOutputs(invocation: Invocation, targets: readonly string[]): void {
  const written = ["output", "record", ...invocation.has("update-baseline") ? ["baseline"] : []].filter((flag) =>
    invocation.has(flag)
  );
  if (written.length === 0) return;
  const identity = (path: string): string => statIfThere(path)?.isFile ? Deno.realPathSync(path) : path;
  for (const flag of written) {
    const path = invocation.one(flag)!;
    if (isFolder(path) || !isFolder(path.replace(/[^/\\]*$/, "") || ".")) {
      throw new UsageError(`--${flag}: ${path} is not a file in a folder that exists.`);
    }
    const others = ["output", "record", "baseline", "replay", "targets"].flatMap((other) =>
      other === flag ? [] : invocation.all(other)
    );
    if ([...targets, ...others].map(identity).includes(identity(path))) {
      throw new UsageError(`--${flag} would overwrite ${path}, which this run also uses.`);
    }
  }
}

export function save(path: string, pieces: Iterable<string>): void {
  exitCleanlyOnInterrupt();
  replaceFile(path, batched(pieces));
}
