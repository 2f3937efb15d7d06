import { dirname, resolve } from "node:path";
import { Baseline, deletedFileFinding, type Update } from "../../engine/baseline.ts";
import type { Finding } from "../../engine/finding.ts";
import type { KnownFinding } from "../../engine/known_finding.ts";
import type { Input, Observations } from "../../engine/result.ts";
import { whileLocked } from "../../io/file_lock.ts";
import { isFolder, statIfThere } from "../../io/files.ts";
import { save } from "../output/outputs.ts";
import { type Invocation, UsageError } from "../usage/command.ts";
import { readStored } from "../input/stored_files.ts";
import { FolderTargetNames } from "./target_names.ts";

const FORMAT = 2;

interface Stored {
  entries: KnownFinding[];
  cleanTargets?: string[];
  input?: Input;
}

/** The file that --baseline names, and what this run changes in it. */
export class BaselineFile {
  readonly baseline: Baseline;
  readonly input?: Input;
  readonly #deleted: string[];
  readonly #updates: Update[] = [];

  private constructor(
    private readonly path: string,
    private readonly targetNames: FolderTargetNames,
    { entries, cleanTargets, input }: Stored,
    localTargets: readonly string[],
  ) {
    this.baseline = new Baseline(entries, targetNames, cleanTargets);
    this.input = input;
    this.#deleted = deletedFiles(entries, targetNames, localTargets);
  }

  static async open(invocation: Invocation, targets: readonly string[]): Promise<BaselineFile> {
    const path = invocation.one("baseline")!;
    const isUpdated = invocation.has("update-baseline");
    if (!isUpdated && !statIfThere(path)) {
      const { config } = invocation;
      const source = config?.flags.has("baseline") ? `the baseline in ${config.input.name}` : "--baseline";
      throw new UsageError(`${source}: ${path} does not exist; --update-baseline makes it.`);
    }
    const targetNames = new FolderTargetNames(path, targets);
    const localTargets = [...invocation.operands, ...targets].filter(statIfThere);
    return new BaselineFile(path, targetNames, await read(path, targetNames, isUpdated), localTargets);
  }

  get deletedFileFindings(): Finding[] {
    return this.#deleted.map(deletedFileFinding);
  }

  accept(observations: Observations, ignored?: Iterable<string>): void {
    const update = this.baseline.updateFrom(observations, ignored);
    this.baseline.apply(update);
    this.#updates.push(update);
  }

  /** Applies this run's changes to the file as it is now, since another run may have written to it meanwhile. */
  save(): Promise<void> {
    return whileLocked(this.path, async () => {
      const { entries, cleanTargets } = await read(this.path, this.targetNames, true);
      const baseline = new Baseline(entries, this.targetNames, cleanTargets);
      for (const target of this.#deleted) baseline.remove(target);
      for (const update of this.#updates) baseline.apply(update);
      save(this.path, [textOf(baseline)]);
    });
  }
}

async function read(path: string, targetNames: FolderTargetNames, mayBeEmpty: boolean): Promise<Stored> {
  // An empty file is what `touch` or `mktemp` leaves.
  if (mayBeEmpty && !statIfThere(path)?.size) return { entries: [] };
  const { value, input } = await readStored<
    { formatVersion: number; findings: KnownFinding[]; cleanTargets?: string[] }
  >(
    "baseline",
    "baseline",
    path,
  );
  if (value.formatVersion === FORMAT) return { entries: value.findings, cleanTargets: value.cleanTargets, input };
  return { entries: (await import("./format_1.ts")).fromFormat1(value.findings, targetNames), input };
}

/** A file whose whole folder is absent may only not be built yet, so it counts only below a folder that is checked. */
function deletedFiles(
  entries: KnownFinding[],
  targetNames: FolderTargetNames,
  localTargets: readonly string[],
): string[] {
  if (localTargets.length === 0) return [];
  const absolute = (stored: string): string => resolve(targetNames.folder, stored).replaceAll("\\", "/");
  const checkedFolders = localTargets.filter(isFolder).map((folder) => absolute(targetNames.relativePath(folder)));
  const files = new Set(entries.filter(({ isFile }) => isFile).map(({ target }) => target));
  return [...files].filter((file) => {
    const path = absolute(file);
    if (statIfThere(path)) return false;
    return isFolder(dirname(path)) || checkedFolders.some((folder) => path.startsWith(`${folder}/`));
  });
}

/** One finding a line, so that a review shows what was accepted. */
function textOf({ entries, cleanTargets }: Baseline): string {
  const clean = cleanTargets.length > 0 ? `\n  "cleanTargets": ${JSON.stringify(cleanTargets)},` : "";
  const lines = entries.map((entry) => `\n    ${JSON.stringify(entry)}`);
  return `{\n  "formatVersion": ${FORMAT},${clean}\n  "findings": [${lines.join(",")}\n  ]\n}\n`;
}
