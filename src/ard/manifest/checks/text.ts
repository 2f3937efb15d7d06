import { REMOVE_BOM } from "../../../document/edits.ts";
import type { Problem } from "../../../document/document.ts";
import { fenceRemoval } from "../../../document/json/fence.ts";
import type { ReadJson } from "../../../document/json/read_json.ts";
import { skipString } from "../../../document/json/scan.ts";
import type { Recorder } from "../../../engine/recorder.ts";
import { LIMITS, sizeInWords } from "../../../limits.ts";
import { quote } from "../../../text/phrases.ts";
import { manifestRule } from "../entry_check.ts";
import { exampleManifest, textExample } from "../examples.ts";

export const manifestReadable = manifestRule({
  id: "manifest-readable",
  severity: "error",
  core: true,
  precondition: true,
  requirement: `The manifest can be read, and is within ${sizeInWords(LIMITS.documentBytes)} and the other limits.`,
  why: "Nothing can be said for a manifest that was not read.",
  spec: "ARD §5.1",
  example: () => textExample("[".repeat(LIMITS.nesting + 1)),
});

const jsonEncoding = manifestRule({
  id: "json-encoding",
  blocks: true,
  severity: "error",
  core: true,
  requirement: "A manifest is encoded in UTF-8.",
  why: "Consumers decode it as UTF-8, whatever it was saved as.",
  spec: "RFC 8259 §8.1 (MUST)",
  example: () => ({
    kind: "bytes",
    bad: '{ "entries": [], "by": "Ren\\xE9" }',
    good: '{ "entries": [], "by": "Ren\\xC3\\xA9" }',
  }),
});

const jsonSyntax = manifestRule({
  id: "json-syntax",
  blocks: true,
  severity: "error",
  core: true,
  requirement: "A manifest is one JSON value and nothing else.",
  why: "A consumer's parser stops at the first fault, and then sees no entry at all.",
  spec: "ARD §5.1; RFC 8259 (MUST)",
  example: () => textExample(exampleManifest({}).replace("\n]", ",\n]")),
});

const jsonBom = manifestRule({
  id: "json-bom",
  severity: "warning",
  requirement: "A manifest does not start with a byte order mark.",
  why: "Parsers may refuse one, and those of Python and JavaScript do.",
  spec: "RFC 8259 §8.1",
  example: () => ({ kind: "bytes", bad: '\\xEF\\xBB\\xBF{ "entries": [] }', good: '{ "entries": [] }' }),
});

const jsonRepeatedKey = manifestRule({
  id: "json-repeated-key",
  severity: "warning",
  requirement: "No object has the same key twice.",
  why: "Parsers disagree on which value wins, so two consumers can read two different manifests.",
  spec: "RFC 8259 §4 (SHOULD)",
  example: () => textExample(exampleManifest({}).replace('"type"', '"displayName":"Tides","type"')),
});

export const TEXT_RULES = [manifestReadable, jsonEncoding, jsonSyntax, jsonBom, jsonRepeatedKey];

const RULE_BY_PROBLEM = { encoding: jsonEncoding, syntax: jsonSyntax, limit: manifestReadable };

/** What is wrong with a manifest as a text. Records which checks of the text could run. */
export function textProblems(
  { document, hasBom, problem, repeated }: ReadJson<unknown>,
  recorder: Recorder,
): Problem[] {
  recorder.ran(manifestReadable, jsonBom);
  if (problem?.kind !== "encoding") recorder.ran(jsonEncoding);
  if (!problem) recorder.ran(jsonSyntax, jsonRepeatedKey);
  const problems = repeated.map(({ path, offset }): Problem => ({
    rule: jsonRepeatedKey,
    message: `the key ${quote(String(path.at(-1)))} is repeated in one object; the last value was checked`,
    fix: "keep only one of them",
    path,
    range: [offset, skipString(document.text, offset)],
  }));
  if (!problem) return hasBom ? [BOM_PROBLEM, ...problems] : problems;

  const { kind, message, fix, offset, length = 1 } = problem;
  const repair = kind === "syntax" ? fenceRemoval(document.text) : undefined;
  const range = [offset, offset + length] as const;
  const fault: Problem = { rule: RULE_BY_PROBLEM[kind], message, fix, path: [], range, repair, isSuggested: true };
  // A text that stays something other than JSON is left alone, even its byte order mark.
  return hasBom ? [{ ...BOM_PROBLEM, repair: repair && BOM_PROBLEM.repair, isSuggested: true }, fault] : [fault];
}

const BOM_PROBLEM: Problem = {
  rule: jsonBom,
  message: "the text starts with a byte order mark, which some JSON parsers refuse",
  fix: "save the file as UTF-8 without a byte order mark",
  path: [],
  range: [0, 1],
  // Offsets count from the first character after the mark.
  repair: [REMOVE_BOM],
};
