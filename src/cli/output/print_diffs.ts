import { relative, sep } from "node:path";
import { repair, type RepairOptions } from "../../ard/walk/fix.ts";
import { isAskedFor, LEFT_FOR_SIGNER } from "../../document/repair_rounds.ts";
import { unifiedDiff } from "../../document/unified_diff.ts";
import { attempt, IoFailure } from "../../io/failure.ts";
import { readInput, STDIN } from "../../io/files.ts";
import { count } from "../../text/phrases.ts";
import { printable } from "../../text/printable.ts";
import { EXIT } from "../usage/command.ts";
import { complain, stdout } from "./terminal.ts";

export interface ManifestFile {
  path: string;
  failure?: IoFailure;
}

/** Prints what --fix would change. It fails when there is something, whatever else is wrong with the manifests. */
export async function printDiffs(files: ManifestFile[], options: RepairOptions): Promise<number> {
  let couldNotRead = false;
  let changedFiles = 0;
  let repairs = 0;
  for (const [name, { path, failure }] of new Map(files.map((file) => [nameInDiff(file.path), file]))) {
    const bytes = failure ?? await attempt(readInput(path));
    if (bytes instanceof IoFailure) {
      complain(bytes.message);
      couldNotRead = true;
      continue;
    }
    const repaired = await repair(name, bytes, options);
    const remaining = repaired.observations.findings.filter(({ rule }) => isAskedFor(rule, options));
    const left = remaining.filter(({ fix }) => fix?.endsWith(LEFT_FOR_SIGNER)).length;
    if (left > 0) complain(`${name} keeps ${count(left, "finding")} whose repair could break a signature or digest`);
    const errors = remaining.filter(({ severity }) => severity === "error").length;
    if (errors > 0) complain(`${name} would still have ${count(errors, "error")}`);
    if (repaired.rounds.length === 0) continue;
    changedFiles++;
    for (const times of Object.values(repaired.repairs)) repairs += times;
    const diff = unifiedDiff(name, new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes), repaired.rounds);
    // A patch needs the exact bytes, and a terminal must not obey them.
    stdout.write(stdout.isTerminal ? diff.replaceAll("\r\n", "\n").replace(/[^\t\n]+/g, printable) : diff);
  }
  complain(repairs > 0 ? `would fix ${count(repairs, "finding")} in ${count(changedFiles, "file")}` : "nothing to fix");
  return couldNotRead ? EXIT.usage : changedFiles > 0 ? EXIT.fail : EXIT.pass;
}

function nameInDiff(path: string): string {
  return path === STDIN ? "<stdin>" : relative(Deno.cwd(), path).replaceAll(sep, "/");
}
