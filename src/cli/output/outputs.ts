import { replaceFile } from "../../io/atomic_write.ts";
import { destinationOf, folderOf, inFolder, isFolder, isReadOnly, PATHS_READ, statIfThere } from "../../io/files.ts";
import { type Invocation, UsageError } from "../usage/command.ts";
import { claimOutput, flagClaiming, refuseIfOutput, refuseOverwrite } from "./output_claims.ts";
import { refuseProtectedFile } from "./protected_files.ts";
import { reportRequests } from "./report_requests.ts";
import { batched } from "./terminal.ts";

/** What discovery reads in a site's folder. The files that these link to are known only later. */
const SITE_FILES = [".well-known/ard.json", ".well-known/ai-catalog.json", "robots.txt", "index.html"];

/** Before any work is done: each file to be written has a folder, and is nothing else that the run uses. */
export function checkOutputs(invocation: Invocation, targets: readonly string[]): void {
  const flags = ["record", ...invocation.has("update-baseline") ? ["baseline"] : []];
  const written = [...reportRequests(invocation).files, ...filesNamedBy(invocation, flags)];
  if (written.length === 0) return;
  const used = [
    ...targets,
    ...targets.filter(isFolder).flatMap(siteFilesIn),
    ...PATHS_READ,
    // The shell may have sent these to a file.
    "/dev/stdout",
    "/dev/stderr",
    Deno.env.get("DENO_CERT") ?? [],
  ].flat();
  const read = filesNamedBy(invocation, ["baseline", "replay", "config"].filter((flag) => !flags.includes(flag)));
  for (const output of written) {
    checkWritable(output.flag, output.path);
    claimOutput(output.flag, output.path);
    const others = [...written, ...read].filter((other) => other !== output);
    refuseOverwrite(output.flag, [...others.map(({ path }) => path), ...used]);
    // A baseline is read, and so known to be one, before it is rewritten.
    if (output.flag !== "baseline") refuseProtectedFile(output.flag, output.path);
  }
}

function filesNamedBy(invocation: Invocation, flags: string[]): { flag: string; path: string }[] {
  return flags.flatMap((flag) => invocation.all(flag).map((path) => ({ flag, path })));
}

function siteFilesIn(folder: string): string[] {
  return SITE_FILES.map((name) => inFolder(folder, name)).filter(statIfThere);
}

function checkWritable(flag: string, path: string): void {
  const old = statIfThere(path);
  if (old ? old.isDirectory : !isFolder(folderOf(destinationOf(path)))) {
    throw new UsageError(`--${flag}: ${path} is not a file in a folder that exists.`);
  }
  if (old?.isFile && isReadOnly(old)) throw new UsageError(`--${flag}: ${path} is read-only.`);
}

/** Writes an output, unless it has turned out to be a file that the run read, or another output. */
export function save(path: string, pieces: Iterable<string>): void {
  const flag = flagClaiming(path);
  if (flag !== undefined) {
    refuseIfOutput(path, flag);
    // A baseline is read in order to be rewritten.
    if (flag !== "baseline") refuseOverwrite(flag, PATHS_READ);
  }
  replaceFile(path, batched(pieces));
}
