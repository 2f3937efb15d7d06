import { REMOVE_BOM } from "../document/edits.ts";
import { skipString } from "../document/json/scan.ts";
import type { Rule } from "../engine/rule.ts";
import { quote } from "../text/phrases.ts";
import { artifactExample, contentRule } from "./content_rules.ts";
import type { ReadArtifact } from "./read_artifact.ts";

export const artifactJson: Rule = contentRule({
  id: "artifact-json",
  severity: "warning",
  requirement: "An artifact in JSON has no byte order mark and no repeated key.",
  why: "Some parsers refuse the mark, and they disagree on which value of a repeated key wins.",
  spec: "RFC 8259 §4 and §8.1",
  example: () => artifactExample("application/agent-skills+json", '{ "skills": [], "skills": [] }', { skills: [] }),
});

export function reportJsonText({ inspection, hasBom, repeated = [] }: ReadArtifact): void {
  const rule = artifactJson;
  inspection.ran(rule);
  if (hasBom) {
    const fix = "save the file as UTF-8 without a byte order mark";
    inspection.report({
      rule,
      message: "the text starts with a byte order mark",
      fix,
      range: [0, 1],
      repair: [REMOVE_BOM],
    });
  }
  for (const { path, offset } of repeated) {
    inspection.report({
      rule,
      message: `the key ${quote(String(path.at(-1)))} is repeated in one object; the last value was checked`,
      fix: "keep only one of them",
      path,
      range: [offset, skipString(inspection.scope.document.text, offset)],
    });
  }
}
