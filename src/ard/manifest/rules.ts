import type { Rule } from "../../engine/rule.ts";
import { SCHEMA_RULES } from "./checks/entry_schema.ts";
import { identifierGrammar } from "./checks/identifier_urn.ts";
import { representativeQueries } from "./checks/representative_queries.ts";
import { ROOT_RULES } from "./checks/root.ts";
import { TEXT_RULES } from "./checks/text.ts";
import { urlOrData } from "./checks/url_or_data.ts";
import type { EntryCheck } from "./entry_check.ts";

export const ENTRY_CHECKS: EntryCheck[] = [
  identifierGrammar,
  urlOrData,
  representativeQueries,
];

export const MANIFEST_RULES: Rule[] = [
  ...TEXT_RULES,
  ...ROOT_RULES,
  ...SCHEMA_RULES,
  ...ENTRY_CHECKS.flatMap(({ rules }) => rules),
];
