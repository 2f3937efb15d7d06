import { AGENTRC_SCHEMAS } from "../../agentrc/schemas.ts";
import { ARD_SCHEMAS } from "../../ard/model/schemas.ts";
import { A2A_SCHEMAS } from "../../artifacts/a2a/schemas.ts";
import { MCP_SCHEMAS } from "../../artifacts/mcp/schemas.ts";
import { PLUGIN_SCHEMAS } from "../../artifacts/plugins/schemas.ts";
import { SKILL_SCHEMAS } from "../../artifacts/skills/schemas.ts";
import type { SchemaSet } from "../../document/json/schema_set.ts";
import { didYouMean } from "../../text/near_miss.ts";
import { quote } from "../../text/phrases.ts";
import { EXIT, type Invocation, UsageError } from "../usage/command.ts";
import { CONFIG_SCHEMAS } from "../config/schema.ts";
import { TOOL_SCHEMAS } from "../input/stored_files.ts";
import { stdout } from "../output/terminal.ts";

const SETS: SchemaSet<string>[] = [
  ARD_SCHEMAS,
  A2A_SCHEMAS,
  MCP_SCHEMAS,
  PLUGIN_SCHEMAS,
  SKILL_SCHEMAS,
  AGENTRC_SCHEMAS,
  TOOL_SCHEMAS,
  CONFIG_SCHEMAS,
];

export function run(invocation: Invocation): number {
  const [written] = invocation.expectOperands(0, 1);
  const names = SETS.flatMap((set) => set.names).sort();
  if (written === undefined) {
    stdout.write(`${names.join("\n")}\n`);
    return EXIT.pass;
  }
  const name = written.replace(/(\.schema)?\.json$/, "");
  const set = SETS.find((each) => each.names.includes(name));
  if (!set) {
    throw new UsageError(
      `there is no schema ${quote(name)}.${didYouMean(name, names)} There are: ${names.join(", ")}.`,
    );
  }
  stdout.write(`${JSON.stringify(set.selfContained(name), null, 2)}\n`);
  return EXIT.pass;
}
