import { relative, sep } from "node:path";
import { repair, type RepairOptions } from "../../ard/walk/fix.ts";
import type { ArtifactFile, PlannedRepair, PlanOptions } from "../../artifacts/repair_plan.ts";
import { isAskedFor, LEFT_FOR_SIGNER } from "../../document/repair_rounds.ts";
import { unifiedDiff } from "../../document/unified_diff.ts";
import { attempt, IoFailure } from "../../io/failure.ts";
import { readInput, STDIN } from "../../io/files.ts";
import type { Bytes } from "../../io/streams.ts";
import { count } from "../../text/phrases.ts";
import { printable } from "../../text/printable.ts";
import { EXIT } from "../usage/command.ts";
import { complain, stdout } from "./terminal.ts";

export interface ManifestFile {
  path: string;
  failure?: IoFailure;
  /** What was read from standard input or a pipe. */
  stream?: Bytes;
}

export type ArtifactTarget = ArtifactFile & ManifestFile;

export interface RepairableFiles {
  manifests?: ManifestFile[];
  artifacts?: ArtifactTarget[];
  /** Other files, which may hold the digest of an artifact. */
  bystanders?: { path: string }[];
}

type Outcome = IoFailure | PlannedRepair;

async function* manifestRepairs(files: ManifestFile[], options: RepairOptions): AsyncGenerator<Outcome> {
  for (const [name, file] of new Map(files.map((file) => [nameInDiff(file.path), file]))) {
    const before = file.failure ?? file.stream ?? await attempt(readInput(file.path));
    yield before instanceof IoFailure ? before : { file, before, repaired: await repair(name, before, options) };
  }
}

async function* artifactRepairs(files: ArtifactTarget[], options: PlanOptions): AsyncGenerator<Outcome> {
  if (files.length === 0) return;
  const { planRepairs, pinInWords } = await import("../../artifacts/repair_plan.ts");
  const { repairArtifact } = await import("../../artifacts/repair_artifact.ts");
  const failures = files.flatMap(({ failure }) => failure ?? []);
  const onDisk = files.filter(({ failure, stream }) => !failure && !stream);
  for (const plan of await planRepairs(onDisk, { ...options, onUnreadable: (failure) => failures.push(failure) })) {
    if (plan.pinnedBy) complain(pinInWords(plan));
    yield plan;
  }
  for (const file of files) {
    const { path, stream: bytes, type } = file;
    if (bytes) {
      yield { file, before: bytes, repaired: await repairArtifact({ name: nameInDiff(path), bytes, type }, options) };
    }
  }
  yield* failures;
}

async function* repairsOf(targets: RepairableFiles[], options: RepairOptions): AsyncGenerator<Outcome> {
  const manifests = targets.flatMap(({ manifests = [] }) => manifests);
  const bystanders = [...manifests, ...targets.flatMap(({ bystanders = [] }) => bystanders)].map(({ path }) => path);
  yield* manifestRepairs(manifests, options);
  yield* artifactRepairs(targets.flatMap(({ artifacts = [] }) => artifacts), { ...options, bystanders });
}

/** Prints what --fix would change. It fails when there is something, whatever else is wrong with the files. */
export async function printDiffs(targets: RepairableFiles[], options: RepairOptions): Promise<number> {
  let couldNotRead = false;
  let changedFiles = 0;
  let repairs = 0;
  for await (const outcome of repairsOf(targets, options)) {
    if (outcome instanceof IoFailure) {
      complain(outcome.message);
      couldNotRead = true;
      continue;
    }
    const { file, before, repaired } = outcome;
    const name = nameInDiff(file.path);
    const remaining = repaired.observations.findings.filter(({ rule }) => isAskedFor(rule, options));
    const left = remaining.filter(({ fix }) => fix?.endsWith(LEFT_FOR_SIGNER)).length;
    if (left > 0) complain(`${name} keeps ${count(left, "finding")} whose repair could break a signature or digest`);
    const errors = remaining.filter(({ severity }) => severity === "error").length;
    if (errors > 0) complain(`${name} would still have ${count(errors, "error")}`);
    if (repaired.rounds.length === 0) continue;
    changedFiles++;
    for (const times of Object.values(repaired.repairs)) repairs += times;
    const diff = unifiedDiff(name, new TextDecoder("utf-8", { ignoreBOM: true }).decode(before), repaired.rounds);
    // A patch needs the exact bytes, and a terminal must not obey them.
    stdout.write(stdout.isTerminal ? diff.replaceAll("\r\n", "\n").replace(/[^\t\n]+/g, printable) : diff);
  }
  complain(repairs > 0 ? `would fix ${count(repairs, "finding")} in ${count(changedFiles, "file")}` : "nothing to fix");
  return couldNotRead ? EXIT.usage : changedFiles > 0 ? EXIT.fail : EXIT.pass;
}

function nameInDiff(path: string): string {
  return path === STDIN ? "<stdin>" : relative(Deno.cwd(), path).replaceAll(sep, "/");
}
