import type { Revision } from "../../ard/model/revision.ts";
import type { RepairOptions } from "../../ard/walk/fix.ts";
import type { WalkOptions } from "../../ard/walk/walk_options.ts";
import type { FixedArtifact } from "../../artifacts/fix_artifacts.ts";
import type { ArtifactFile } from "../../artifacts/repair_plan.ts";
import type { Observations } from "../../engine/result.ts";
import { attempt, type IoFailure } from "../../io/failure.ts";
import { isFolder, readInput, statIfThere, STDIN } from "../../io/files.ts";
import type { Bytes } from "../../io/streams.ts";
import { readTargets } from "../input/user_files.ts";
import { baseUrlOf } from "../options/ard_options.ts";
import { onlyRules, rulesNamedBy } from "../options/named_rules.ts";
import type { RepairableFiles } from "../output/print_diffs.ts";
import { complain } from "../output/terminal.ts";
import { EXIT, type Invocation, UsageError } from "../usage/command.ts";

// --diff prints no report and writes no file.
const NOT_WITH_DIFF = ["fix", "format", "output", "record", "update-baseline"];

/** Makes the repairs of one run with --fix. */
export class Fixer {
  #couldNotWrite = false;
  readonly #artifacts: ArtifactFile[] = [];
  readonly #bystanders: string[] = [];
  #fixedArtifacts?: Promise<Map<string, FixedArtifact>>;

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

  add(artifact: ArtifactFile): void {
    this.#artifacts.push(artifact);
  }

  /** For files that may hold the digest of an artifact. */
  notice(files: { path: string }[]): void {
    for (const { path } of files) this.#bystanders.push(path);
  }

  /** The first call repairs every artifact that was added, so that no check sees a file before its repair. */
  async fixedArtifact(path: string): Promise<FixedArtifact> {
    return (await (this.#fixedArtifacts ??= this.#fixArtifacts())).get(path) ?? { repairs: {}, isPinned: false };
  }

  async #fixArtifacts(): Promise<Map<string, FixedArtifact>> {
    if (this.#artifacts.length === 0) return new Map();
    const { fixArtifacts } = await import("../../artifacts/fix_artifacts.ts");
    const { pinInWords } = await import("../../artifacts/repair_plan.ts");
    const options = {
      ...await repairOptions(this.invocation),
      baseUrl: baseUrlOf(this.invocation),
      bystanders: this.#bystanders,
    };
    return fixArtifacts(this.#artifacts, options, {
      onUnwritable: (failure) => this.#reportUnwritable(failure),
      onPinned: (plan) => complain(pinInWords(plan)),
    });
  }

  async fixManifest(path: string, options: WalkOptions): Promise<Observations> {
    const { fixFile } = await import("../../ard/walk/fix.ts");
    await (this.#fixedArtifacts ??= this.#fixArtifacts());
    return fixFile(
      path,
      { ...options, ...await repairOptions(this.invocation) },
      (failure) => this.#reportUnwritable(failure),
    );
  }

  #reportUnwritable(failure: IoFailure): void {
    complain(failure.kind === "unwritable" ? `${failure.message}; it is unchanged` : failure.message);
    this.#couldNotWrite = true;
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

/** Runs --diff. `filesOf` gives the files of one local target. */
export async function showDiffs(
  invocation: Invocation,
  isRemote: (target: string) => boolean,
  filesOf: (target: string) => Promise<RepairableFiles>,
): Promise<number> {
  const conflicting = NOT_WITH_DIFF.find((flag) => invocation.has(flag));
  if (conflicting) throw new UsageError(`--diff only prints a patch, so it cannot be used with --${conflicting}.`);
  const listPath = invocation.one("targets");
  const operands = invocation.expectOperands(listPath === undefined ? 1 : 0, Infinity);
  const files: RepairableFiles[] = [];
  for (const target of listPath === undefined ? operands : [...operands, ...(await readTargets(listPath)).targets]) {
    if (isRemote(target)) throw new UsageError("--diff takes files, folders or standard input, and no URL.");
    files.push(await filesOf(target));
  }
  const { printDiffs } = await import("../output/print_diffs.ts");
  return printDiffs(files, { ...await repairOptions(invocation), baseUrl: baseUrlOf(invocation) });
}

/** Standard input and pipes can be read only once. */
export async function readIfStream(path: string): Promise<Bytes | IoFailure | undefined> {
  return path !== STDIN && statIfThere(path)?.isFile ? undefined : await attempt(readInput(path));
}
