import type { Revision } from "../../ard/model/revision.ts";
import type { RepairOptions } from "../../ard/walk/fix.ts";
import type { WalkOptions } from "../../ard/walk/walk_options.ts";
import type { Observations } from "../../engine/result.ts";
import { isFolder, statIfThere, STDIN } from "../../io/files.ts";
import { readTargets } from "../input/user_files.ts";
import { onlyRules, rulesNamedBy } from "../options/named_rules.ts";
import type { ManifestFile } from "../output/print_diffs.ts";
import { complain } from "../output/terminal.ts";
import { EXIT, type Invocation, UsageError } from "../usage/command.ts";

// --diff prints no report and writes no file.
const NOT_WITH_DIFF = ["fix", "format", "output", "record", "update-baseline"];

/** Makes the repairs of one run with --fix. */
export class Fixer {
  #couldNotWrite = false;

  private constructor(private readonly invocation: Invocation) {}

  static ifAskedFor(invocation: Invocation): Fixer | undefined {
    if (invocation.has("fix")) return new Fixer(invocation);
    if (invocation.has("suggested")) throw new UsageError("--suggested needs --fix or --diff.");
  }

  expectWritable(target: string, isRemote: boolean): void {
    if (isRemote || target === STDIN || (statIfThere(target)?.isFile === false && !isFolder(target))) {
      throw new UsageError("--fix rewrites local files, so it takes no URL, pipe or standard input.");
    }
  }

  async fixManifest(path: string, options: WalkOptions): Promise<Observations> {
    const { fixFile } = await import("../../ard/walk/fix.ts");
    return fixFile(path, { ...options, ...await repairOptions(this.invocation) }, (failure) => {
      complain(failure.kind === "unwritable" ? `${failure.message}; it is unchanged` : failure.message);
      this.#couldNotWrite = true;
    });
  }

  exitCode(ofChecks: number): number {
    return this.#couldNotWrite ? EXIT.usage : ofChecks;
  }
}

async function repairOptions(invocation: Invocation): Promise<RepairOptions> {
  return {
    revision: invocation.one("spec") as Revision | undefined,
    includesSuggested: invocation.has("suggested"),
    ignored: await rulesNamedBy("ignore", invocation),
    only: await onlyRules(invocation),
  };
}

/** Runs --diff. `manifestsOf` gives the files of one local target. */
export async function showDiffs(
  invocation: Invocation,
  isRemote: (target: string) => boolean,
  manifestsOf: (target: string) => ManifestFile[] | Promise<ManifestFile[]>,
): Promise<number> {
  const conflicting = NOT_WITH_DIFF.find((flag) => invocation.has(flag));
  if (conflicting) throw new UsageError(`--diff only prints a patch, so it cannot be used with --${conflicting}.`);
  const listPath = invocation.one("targets");
  const operands = invocation.expectOperands(listPath === undefined ? 1 : 0, Infinity);
  const files: ManifestFile[][] = [];
  for (const target of listPath === undefined ? operands : [...operands, ...(await readTargets(listPath)).targets]) {
    if (isRemote(target)) throw new UsageError("--diff takes files, folders or standard input, and no URL.");
    files.push(await manifestsOf(target));
  }
  const { printDiffs } = await import("../output/print_diffs.ts");
  return printDiffs(files.flat(), await repairOptions(invocation));
}
