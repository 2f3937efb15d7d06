import type { Rule } from "../../../../engine/rule.ts";
import { READING } from "../../agentfile/reading_rules.ts";
import { type AgentfileCheck, foundWhileReading } from "./check.ts";
import { agentCommand } from "./agent_command.ts";
import { agentName } from "./agent_name.ts";
import { agentfileMarker } from "./agentfile_marker.ts";
import { auditMissing } from "./audit_missing.ts";
import { bindMode } from "./bind_mode.ts";
import { commandNotPackaged } from "./command_not_packaged.ts";
import { credHost } from "./cred_host.ts";
import { directiveQuotes } from "./directive_quotes.ts";
import { directiveRepeated } from "./directive_repeated.ts";
import { forbidNeverMatches } from "./forbid_never_matches.ts";
import { fromMutable } from "./from_mutable.ts";
import { mountNotPermitted } from "./mount_not_permitted.ts";
import { placementInline } from "./placement_inline.ts";
import { policyCedar } from "./policy_cedar.ts";
import { referenceRuns } from "./reference_runs.ts";
import { toolNotPermitted } from "./tool_not_permitted.ts";

/** Both the catalogue and the schedule. */
export const AGENTFILE_CHECKS: readonly AgentfileCheck[] = [
  foundWhileReading(READING.readable),
  foundWhileReading(READING.draft),
  foundWhileReading(READING.syntax),
  foundWhileReading(READING.unknown),
  foundWhileReading(READING.arguments),
  directiveRepeated,
  agentfileMarker,
  agentName,
  agentCommand,
  commandNotPackaged,
  directiveQuotes,
  fromMutable,
  bindMode,
  placementInline,
  auditMissing,
  foundWhileReading(READING.plaintext),
  credHost,
  policyCedar,
  forbidNeverMatches,
  toolNotPermitted,
  mountNotPermitted,
  referenceRuns,
];

export const LINT_RULES: Rule[] = AGENTFILE_CHECKS.map(({ rule }) => rule);
