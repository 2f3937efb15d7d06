import baseline from "../../../schemas/baseline.schema.json" with { type: "json" };
import recording from "../../../schemas/recording.schema.json" with { type: "json" };
import report from "../../../schemas/report.schema.json" with { type: "json" };
import type { Input } from "../../engine/result.ts";
import { fingerprint } from "../../io/digest.ts";
import { parseJson } from "../../document/json/parse_text.ts";
import { faultSentence } from "../../document/json/schema_fault.ts";
import { SchemaSet } from "../../document/json/schema_set.ts";
import { SourceText } from "../../document/source_text.ts";
import { UsageError } from "../usage/command.ts";
import { flagFile } from "./user_files.ts";

export const TOOL_SCHEMAS = new SchemaSet({ baseline, recording, report });

/** Reads a file that an earlier run wrote. A damaged one is refused whole. */
export async function readStored<T>(
  kind: "baseline" | "recording",
  flag: string,
  path: string,
): Promise<{ value: T; input: Input }> {
  const bytes = await flagFile(flag, path);
  const json = await parseJson(bytes);
  const damaged = (cause: string): UsageError =>
    new UsageError(`--${flag}: ${path} is damaged, or is not a ${kind}: ${cause}.`);
  if (json.problem) {
    throw damaged(`${json.problem.message}, at line ${new SourceText(json.text).place(json.problem.offset).line}`);
  }
  const [fault] = TOOL_SCHEMAS.explainer(kind).faults(json.value);
  if (fault) throw damaged(faultSentence(fault, "it"));
  return { value: json.value as T, input: await fingerprint({ name: path, bytes }) };
}
