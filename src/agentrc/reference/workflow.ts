import { TextDocument } from "../../document/document.ts";
import { member } from "../../document/json/value.ts";
import { parseYaml } from "../../document/yaml/parse_text.ts";
import { YamlDocument } from "../../document/yaml/yaml_document.ts";
import { Recorder } from "../../engine/recorder.ts";
import type { Finding } from "../../engine/finding.ts";
import type { Observations } from "../../engine/result.ts";
import { decodeUtf8 } from "../../io/decode.ts";
import { AGENTRC_SCHEMAS } from "../schemas.ts";
import { tokenShapesIn, withSpansMasked } from "./agentfile/plaintext.ts";
import { rangeFrom } from "./agentfile/problem.ts";
import type { TextFile } from "./lint/masked_file.ts";
import { WORKFLOW_CHECKS, WORKFLOW_RULES } from "./workflow_checks/all.ts";
import type { Workflow } from "./workflow_checks/check.ts";
import { machinesIn } from "./workflow_checks/machines.ts";
import { YAML_RULE } from "./workflow_checks/yaml.ts";

export function lintWorkflow(file: TextFile): Observations {
  const recorder = new Recorder(file.name, WORKFLOW_RULES);
  for (const finding of runChecks(file, recorder)) {
    recorder.report(finding.rule, { ...finding, message: withoutTokens(finding.message) });
  }
  return recorder.observations();
}

function runChecks({ name, bytes }: TextFile, recorder: Recorder): Finding[] {
  const { text, problem } = decodeUtf8(bytes);
  const shown = withoutTokens(text);
  const parsed = problem ?? parseYaml(text);
  if (!("value" in parsed)) {
    const unreadable = { rule: YAML_RULE, message: parsed.message, range: rangeFrom(parsed.offset, 1) };
    return new TextDocument(name, shown).findingsOf([unreadable]);
  }
  const { value } = parsed;
  const workflow: Workflow = {
    value,
    schemaFaults: AGENTRC_SCHEMAS.explainer("workflow").faults(value),
    machines: [...machinesIn(member(value, "spec"), ["spec"])],
  };
  const checks = WORKFLOW_CHECKS.filter(({ needsMachine, needsShape }) =>
    (!needsMachine || workflow.machines.length > 0) && (!needsShape || workflow.schemaFaults.length === 0)
  );
  recorder.ran(YAML_RULE, ...checks.map(({ rule }) => rule));
  return new YamlDocument(name, shown, parsed).findingsOf(checks.flatMap((check) => [...check.run(workflow)]));
}

export function withoutTokens(text: string): string {
  return withSpansMasked(text, tokenShapesIn(text));
}
