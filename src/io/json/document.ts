import { type DecodedText, decodeUtf8, type TextProblem } from "../decode.ts";
import { LIMITS } from "../limits.ts";
import type { JsonObject } from "./value.ts";

export interface JsonProblem extends TextProblem {
  kind: "encoding" | "syntax" | "limit";
}

interface Text {
  text: string;
  hasBom: boolean;
}

export interface ParsedJson extends Text {
  problem?: undefined;
  value: unknown;
  keyCount: number;
}

export interface BrokenJson extends Text {
  problem: JsonProblem;
}

/** Parses natively, and spends time on an explanation only when that fails. */
export function parseJson(bytes: Uint8Array): Promise<ParsedJson | BrokenJson> {
  return parseDecoded(decodeUtf8(bytes));
}

export async function parseDecoded({ text, hasBom, problem }: DecodedText): Promise<ParsedJson | BrokenJson> {
  if (problem) return { text, hasBom, problem: { ...problem, kind: "encoding" } };
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    const { explainSyntax } = await import("./syntax.ts");
    return { text, hasBom, problem: explainSyntax(text) };
  }
  const keyCount = countKeys([value], LIMITS.nesting + 1);
  return Number.isFinite(keyCount) ? { text, hasBom, value, keyCount } : { text, hasBom, problem: tooDeep(0) };
}

export function tooDeep(offset: number): JsonProblem {
  return { kind: "limit", message: `values are nested deeper than the limit of ${LIMITS.nesting} levels`, offset };
}

/** Infinity when the value is nested deeper than `levels`. */
function countKeys(container: object, levels: number): number {
  if (levels === 0) return Infinity;
  let keys = 0;
  if (Array.isArray(container)) {
    for (const value of container) {
      if (typeof value === "object" && value !== null) keys += countKeys(value, levels - 1);
    }
    return keys;
  }
  for (const key in container) {
    const value = (container as JsonObject)[key];
    keys += typeof value === "object" && value !== null ? 1 + countKeys(value, levels - 1) : 1;
  }
  return keys;
}
