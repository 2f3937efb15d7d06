import { parseYaml } from "../../../document/yaml/parse_text.ts";
import { decodeUtf8 } from "../../../io/decode.ts";
import { readInput } from "../../../io/files.ts";
import { LIMITS } from "../../../limits.ts";
import { count, listed } from "../../../text/phrases.ts";
import { Refusal } from "../agent/refusal.ts";
import { lintWorkflow, withoutTokens } from "../workflow.ts";
import { type Definition, obstaclesOf } from "./definition.ts";

/** Refuses a workflow that has an error, or any part that would not be carried out. */
export async function readDefinition(path: string): Promise<Definition> {
  const bytes = await readInput(path, LIMITS.workflowBytes);
  const errors = lintWorkflow({ name: path, bytes }).findings.filter(({ severity }) => severity === "error");
  if (errors.length > 0) throw new Refusal(`${path} has ${count(errors.length, "error")}`, errors);
  const parsed = parseYaml(decodeUtf8(bytes).text);
  if (!("value" in parsed)) throw new Refusal(`${path} cannot be read: ${withoutTokens(parsed.message)}`);
  const file = parsed.value as { spec: Definition };
  const obstacles = obstaclesOf(file).map(({ what }) => what);
  if (obstacles.length > 0) {
    throw new Refusal(withoutTokens(`unsupported-workflow: the reference does not run ${listed(obstacles)}`));
  }
  return file.spec;
}
