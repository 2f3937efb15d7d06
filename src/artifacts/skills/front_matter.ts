import { type Problem, type Range, TextDocument } from "../../document/document.ts";
import { isObject, type JsonObject, type Path } from "../../document/json/value.ts";
import { YamlDocument } from "../../document/yaml/yaml_document.ts";
import { decodeUtf8, type TextProblem } from "../../io/decode.ts";
import { number } from "../../text/phrases.ts";
import type { ArtifactSource } from "../format.ts";
import { onDemand } from "../on_demand.ts";
import { quoteColons } from "./colon_quoting.ts";
import { CLOSING, fenceProblems, type FormProblem, missingOpening, OPENING, type RepairableProblem } from "./fences.ts";

const yamlParser = onDemand(() => import("../../document/yaml/parse_text.ts"));
const yamlDialects = onDemand(() => import("./yaml_dialects.ts"));

export const MOST_FRONT_MATTER_CHARACTERS = 65_536;

export interface FrontMatter {
  document: TextDocument;
  fields: JsonObject;
  /** The whole file. */
  text: string;
  bodyStart: number;
  /** How a scalar is written, with any quotes. */
  sourceOf(path: Path): string;
  /** What some installers refuse in the way that it is written. */
  formProblems: FormProblem[];
  flowCollection?: Range;
}

export interface UnreadFrontMatter {
  document: TextDocument;
  problem: RepairableProblem & { isPastLimit?: boolean };
  /** What is wrong all the same, in front matter that is past a limit. */
  errorsSeen?: Problem[];
}

const NO_BREAK_SPACE_AS_SYNTAX = /^ *(?:[\w-]+:)?\u00a0/m;
const FIELDS_FIX = 'write a "name: …" line and a "description: …" line between the --- lines';

export async function readFrontMatter({ name, bytes }: ArtifactSource): Promise<FrontMatter | UnreadFrontMatter> {
  const { text, hasBom, problem } = decodeUtf8(bytes);
  const unread = (why: UnreadFrontMatter["problem"]) => ({ document: new TextDocument(name, text), problem: why });
  if (problem) return unread(problem);
  const start = OPENING.exec(text)?.[0].length;
  if (start === undefined) return unread(missingOpening(text));
  const length = text.slice(start).search(CLOSING);
  if (length < 0) {
    const fix = "add a line of only --- after its last field";
    return unread({ message: "the front matter is never closed", fix, offset: 0, length: 3 });
  }
  const yamlText = text.slice(start, start + length);
  async function pastLimit(why: UnreadFrontMatter["problem"]): Promise<UnreadFrontMatter> {
    const { errorsOfFieldsAlone } = await import("./fields_alone.ts");
    return { ...unread(why), errorsSeen: [...errorsOfFieldsAlone(yamlText, start!)] };
  }
  if (length > MOST_FRONT_MATTER_CHARACTERS) {
    const message = `the front matter is longer than the limit of ${number(MOST_FRONT_MATTER_CHARACTERS)} characters`;
    return pastLimit({ message, offset: 0, isPastLimit: true });
  }

  const { parseYaml } = await yamlParser();
  const control = yamlText.search(/(?![\t\n\r\x85])\p{Cc}/u);
  if (control >= 0) {
    return unread({ message: "YAML does not allow a control character", fix: "delete it", offset: start + control });
  }
  const yaml = parseYaml(yamlText);
  const isMapping = "value" in yaml && isObject(yaml.value);
  const noBreakSpace = isMapping ? null : NO_BREAK_SPACE_AS_SYNTAX.exec(yamlText);
  if (noBreakSpace) {
    const offset = start + noBreakSpace.index + noBreakSpace[0].length - 1;
    return unread({ message: "a no-break space stands where YAML needs a space", fix: "type a plain space", offset });
  }
  if (!("value" in yaml)) {
    if (yaml.isPastLimit) return pastLimit(yaml);
    const explained = explainSyntax(yamlText, yaml);
    const { edits, quoted, isDoubtful } = quoteColons(yamlText, start);
    const repair = edits.length > 0 && "value" in parseYaml(quoted) ? edits : undefined;
    return unread({ ...explained, offset: start + explained.offset, repair, isSuggested: isDoubtful || undefined });
  }
  if (!isObject(yaml.value)) {
    const message = `the front matter is ${yaml.value === null ? "empty" : "not a mapping of keys to values"}`;
    return unread({ message, fix: FIELDS_FIX, offset: start });
  }
  const { dialectProblems } = await yamlDialects();
  const flow = yaml.firstFlowCollection();
  return {
    document: new YamlDocument(name, text, yaml, start),
    fields: yaml.value,
    text,
    bodyStart: start + length + 3,
    sourceOf: (path) => yamlText.slice(...yaml.rangeOf(path)),
    formProblems: [...fenceProblems(text, start + length, hasBom), ...dialectProblems(yamlText, start)],
    flowCollection: flow && [start + flow[0], start + flow[1]],
  };
}

/** The usual cause is prose that YAML reads as syntax, which the parser's own words do not show. */
function explainSyntax(yamlText: string, { message, offset }: TextProblem): TextProblem {
  for (const field of yamlText.matchAll(/^([\w-]+:[ \t]+)([^\s"'|>#].*(?:(?:\r\n?|\n)[ \t].*)*)/gm)) {
    const start = field.index + field[1].length;
    const value = field[2];
    if (offset < start || offset > start + value.length) continue;
    const fix = 'put the value in double quotes, or write ">-" after the key and indent the value on the next line';
    if (/^[[{*&!%@`]/.test(value)) {
      return { message: `the value starts with "${value[0]}", which YAML reads as syntax`, fix, offset: start };
    }
    const colon = value.split(/[\r\n]/)[0].search(/:(?:\s|$)/);
    if (colon < 0) break;
    return { message: 'the value holds an unquoted ": ", which YAML reads as a key', fix, offset: start + colon };
  }
  const fix = 'write each field once, as "key: value", indent with spaces, and quote a value that holds ": "';
  return { message: `the front matter is not valid YAML: ${message}`, fix, offset };
}
