import { LINT_RULES } from "../../agentrc/reference/lint/checks/all.ts";
import { WORKFLOW_RULES } from "../../agentrc/reference/workflow_checks/all.ts";
import { SUITE_RULES } from "../../agentrc/suite/rules.ts";
import { CLIENT_RULES } from "../../ard/consumer/client/rules.ts";
import { READER_RULES } from "../../ard/consumer/reader/rules.ts";
import { AI_CATALOG_RULES } from "../../ard/manifest/ai_catalog/rules.ts";
import { PUBLISHER_RULES } from "../../ard/publisher/rules.ts";
import { INGEST_RULES } from "../../ard/registry/ingest/rules.ts";
import { REGISTRY_RULES } from "../../ard/registry/rules.ts";
import { MANIFEST_TARGET_RULES } from "../../ard/walk/rules.ts";
import { COMPARISON_RULES } from "../../ard/walk/entry_against_artifact.ts";
import { artifactReadable } from "../../artifacts/assess_artifact.ts";
import { artifactContent } from "../../artifacts/check_artifact.ts";
import { artifactType } from "../../artifacts/content_rules.ts";
import { ARTIFACT_FORMATS } from "../../artifacts/formats.ts";
import { artifactJson } from "../../artifacts/json_text.ts";
import { TRUST_RULES } from "../../artifacts/trust/check_trust.ts";
import type { Rule } from "../../engine/rule.ts";
import { RUN_RULES } from "../../engine/run_rules.ts";
import { didYouMean } from "../../text/near_miss.ts";
import { quote } from "../../text/phrases.ts";
import { UsageError } from "../usage/command.ts";

const ARTIFACT_RULES = [
  artifactType,
  artifactContent,
  artifactJson,
  ...ARTIFACT_FORMATS.flatMap(({ rules }) => rules),
];
const MANIFEST_RULES = [
  ...MANIFEST_TARGET_RULES,
  ...AI_CATALOG_RULES,
  ...COMPARISON_RULES,
  ...ARTIFACT_RULES,
  ...TRUST_RULES,
];

export const RULES_BY_COMMAND: Record<string, readonly Rule[]> = {
  "check": [...new Set([...PUBLISHER_RULES, ...MANIFEST_RULES, artifactReadable, ...LINT_RULES, ...WORKFLOW_RULES])],
  "manifest": MANIFEST_RULES,
  "publisher": [...PUBLISHER_RULES, ...MANIFEST_RULES],
  "artifact": [artifactReadable, ...ARTIFACT_RULES],
  "registry": [...REGISTRY_RULES, ...INGEST_RULES],
  "consumer": [...READER_RULES, ...CLIENT_RULES],
  "agentrc lint": [...LINT_RULES, ...WORKFLOW_RULES],
  "agentrc suite": SUITE_RULES,
};

export const ALL_RULES: readonly Rule[] = [...new Set([...Object.values(RULES_BY_COMMAND).flat(), ...RUN_RULES])];

export function ruleNamed(id: string): Rule {
  const rule = ALL_RULES.find((each) => each.id === id);
  if (rule) return rule;
  const guess = didYouMean(id, ALL_RULES.map((each) => each.id));
  throw new UsageError(`there is no rule ${quote(id)}.${guess || ' "ard-check rules" lists them.'}`);
}
