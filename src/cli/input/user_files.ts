import type { Input } from "../../engine/result.ts";
import { decodeUtf8 } from "../../io/decode.ts";
import { fingerprint } from "../../io/digest.ts";
import { attempt, IoFailure } from "../../io/failure.ts";
import { readInput } from "../../io/files.ts";
import type { Bytes } from "../../io/streams.ts";
import { UsageError } from "../usage/command.ts";
import { refuseIfOutput } from "../output/output_claims.ts";
import type { ListedTarget } from "./target_list.ts";

/** The files that flags name. A fault in one is wrong usage, not a verdict on a target. */

export async function flagFile(flag: string, path: string): Promise<Bytes> {
  refuseIfOutput(path, flag);
  const bytes = await attempt(readInput(path));
  if (bytes instanceof IoFailure) throw new UsageError(`--${flag}: ${bytes.message}.`);
  return bytes;
}

function textIn(bytes: Bytes, flag: string, path: string): string {
  const { text, problem } = decodeUtf8(bytes);
  if (problem) throw new UsageError(`--${flag}: in ${path}, ${problem.message}; ${problem.fix}.`);
  return text;
}

/** Trimmed, without the blank ones. */
export function linesIn(bytes: Bytes, flag: string, path: string): string[] {
  return textIn(bytes, flag, path).split(/[\r\n]+/).map((line) => line.trim()).filter(Boolean);
}

export async function readTargets(path: string): Promise<{ targets: string[]; rows: ListedTarget[]; input: Input }> {
  const bytes = await flagFile("targets", path);
  const { targetsIn } = await import("./target_list.ts");
  const rows = await targetsIn(textIn(bytes, "targets", path), path);
  if (rows.length === 0) throw new UsageError(`--targets: ${path} names no target.`);
  return { targets: rows.map(({ target }) => target), rows, input: await fingerprint({ name: path, bytes }) };
}
