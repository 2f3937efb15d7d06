import {
  Composer,
  type CST,
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  Lexer,
  type Pair,
  Parser,
  visit,
  type YAMLMap,
} from "yaml";
import type { TextProblem } from "../../io/decode.ts";
import { parseWithinLimits, PastLimit, TOO_DEEP } from "../json/parse.ts";
import type { Path } from "../json/value.ts";
import { LIMITS } from "../../limits.ts";
import { quote } from "../../text/phrases.ts";
import { AliasMeter } from "./aliases.ts";

export interface ParsedYaml {
  value: unknown;
  /** Finds a scalar itself, and a collection by its key. `atKey` finds the key of either. */
  rangeOf(path: Path, atKey?: boolean): [start: number, end: number];
  /** Where the first `[a, b]` or `{a: b}` is written. */
  firstFlowCollection(): [start: number, end: number] | undefined;
}

export interface YamlProblem extends TextProblem {
  /** The text may be valid YAML, but is more than can be read here. */
  isPastLimit?: boolean;
}

export function parseYaml(text: string): ParsedYaml | YamlProblem {
  if (/^\s*```/.test(text)) return { message: "the YAML is wrapped in a Markdown code fence", offset: 0 };
  try {
    // YAML takes a lone CR for a line break, but the library does not. Its own check of keys takes quadratic time.
    const tokens = tokensOf(text.replace(/\r(?!\n)/g, "\n"));
    const [yaml, second] = new Composer({ uniqueKeys: false, logLevel: "error" }).compose(tokens, true, text.length);
    const [error] = yaml.errors;
    if (error) return { message: error.message, offset: error.pos[0] };
    if (second) return { message: "Source contains multiple documents", offset: second.range[0] };
    return nodeProblem(yaml) ?? {
      // Through JSON, which has no dates, sets or binary values.
      value: parseWithinLimits(JSON.stringify(yaml.toJS({ maxAliasCount: -1 }) ?? null)),
      rangeOf: locator(yaml),
      firstFlowCollection: () => /[[{]/.test(text) ? firstFlowCollection(yaml) : undefined,
    };
  } catch (error) {
    if (error instanceof PastLimit || error instanceof RangeError) {
      return { message: TOO_DEEP, offset: error instanceof DeepText ? error.offset : 0, isPastLimit: true };
    }
    const cause = (error as Error).message.split("\n")[0];
    return { message: `the aliases cannot be expanded: ${cause}`, offset: 0, isPastLimit: true };
  }
}

/** Unlike that of the JSON made from it, its offset is in the YAML text. */
class DeepText extends PastLimit {}

/** Stops at deep nesting and at the first stray token, because the library spends about a kilobyte on each. */
function* tokensOf(text: string): Generator<CST.Token> {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) {
      yield token;
      if (token.type === "error") return;
    }
    // The stack also holds the document and a scalar.
    if (parser.stack.length > LIMITS.nesting + 2) throw new DeepText(TOO_DEEP, parser.offset - 1);
  }
  yield* parser.end();
}

/** A repeated key, or aliases that cannot be expanded within the limits. */
function nodeProblem(yaml: Document): YamlProblem | undefined {
  let problem: YamlProblem | undefined;
  const meter = new AliasMeter();
  visit(yaml, {
    Node(_, node, ancestors) {
      if (isAlias(node)) problem = meter.problemOf(node, ancestors);
      else meter.noteAnchor(node);
      if (isMap(node)) problem = repeatedKey(node);
      if (problem) return visit.BREAK;
    },
  });
  return problem ?? meter.anchorProblem();
}

function repeatedKey({ items }: YAMLMap): YamlProblem | undefined {
  const seen = new Set<unknown>();
  for (const { value, range } of items.map(({ key }) => key).filter(isScalar)) {
    if (seen.has(value)) return { message: `the key ${quote(String(value))} is repeated`, offset: range![0] };
    seen.add(value);
  }
}

function firstFlowCollection(yaml: Document): [number, number] | undefined {
  let found: [number, number] | undefined;
  visit(yaml, {
    Collection(_, { flow, range }) {
      if (!flow || !range) return;
      found = [range[0], range[1]];
      return visit.BREAK;
    },
  });
  return found;
}

function locator(yaml: Document): ParsedYaml["rangeOf"] {
  const indexes = new Map<YAMLMap, Map<string, Pair>>();
  return (path, atKey) => {
    let [node, key]: unknown[] = [yaml.contents];
    for (const step of path) {
      if (isMap(node)) {
        if (!indexes.has(node)) indexes.set(node, new Map(node.items.map((pair) => [String(pair.key), pair])));
        ({ value: node, key } = indexes.get(node)!.get(String(step)) ?? { value: node, key });
      } else if (isSeq(node)) [node, key] = [node.items[Number(step)], undefined];
    }
    const shown = (atKey || isMap(node) || isSeq(node)) && key ? key : node;
    return isNode(shown) && shown.range ? [shown.range[0], shown.range[1]] : [0, 0];
  };
}
