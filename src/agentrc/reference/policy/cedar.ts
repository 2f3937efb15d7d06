import type * as Cedar from "@cedar-policy/cedar-wasm/web";
import { lossyText, utf8 } from "../../../io/streams.ts";
import type { Entity } from "../../protocol.ts";

export type Statement = Cedar.PolicyJson;

export interface WrittenStatement {
  statement: Statement;
  text: string;
  offset: number;
}

export interface CedarError {
  message: string;
  fix?: string;
  offset: number;
  length: number;
}

export interface Evaluation {
  isAllowed: boolean;
  /** A forbid applied. */
  isForbidden: boolean;
  errors: string[];
}

// Cedar recurses on the WebAssembly stack, and cannot be used again once that has overflowed.
const DEEPEST_NESTING = 40;
const MOST_OPERATORS = 200;

// Cedar reads JSON only 128 levels deep, and a call wraps the statement in a few.
const DEEPEST_JSON = 120;

// Cedar's time grows with the square of the errors in what it is given.
const BATCH_LENGTH = 4096;
export const MOST_ERRORS = 100;

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"?|\/\/[^\n\r]*|[()[\]{};.!*+-]|&&|\|\||\b(?:if|when|unless)\b/g;

// Cedar gives its errors no codes, so its wording is all there is to choose a hint by.
const FIXES: [RegExp, string][] = [
  [
    /found set of entity uids/,
    "only action takes a set there; leave the scope open and add: when { resource in [ … ] }",
  ],
  [/`startsWith`/, 'write: like "/prefix/*"'],
  [/`endsWith`/, 'write: like "*.suffix"'],
  [/template/, "name the entity in place of the ?slot"],
];

let engine: Promise<typeof Cedar> | undefined;

function load(): Promise<typeof Cedar> {
  return engine ??= (async () => {
    const [cedar, { cedarModuleBytes }] = await Promise.all([
      import("@cedar-policy/cedar-wasm/web"),
      import("./cedar_module.ts"),
    ]);
    cedar.initSync({ module: await cedarModuleBytes() });
    return cedar;
  })();
}

/** Cuts the text after whole statements, or refuses one that is too complex. */
function batchEnds(text: string): number[] | CedarError {
  const ends: number[] = [];
  let depth = 0;
  let operators = 0;
  for (const { 0: token, index: offset } of text.matchAll(TOKEN)) {
    if ("([{".includes(token)) depth++;
    if (")]}".includes(token)) depth = Math.max(0, depth - 1);
    else if (token === ";" && depth === 0) {
      operators = 0;
      if (offset - (ends.at(-1) ?? 0) > BATCH_LENGTH) ends.push(offset + 1);
    } else if (!/^["/]/.test(token)) operators += token === "if" ? 5 : 1;
    if (depth > DEEPEST_NESTING || operators > MOST_OPERATORS) {
      const message =
        `this policy is past the limit of ${DEEPEST_NESTING} levels or ${MOST_OPERATORS} operators; split it, or use a set`;
      return { message, offset, length: 1 };
    }
  }
  return [...ends, text.length];
}

/** Why the text is not a set of Cedar policies. Empty when it is one. */
export async function parseErrors(text: string): Promise<CedarError[]> {
  if (text.trim() === "") return [];
  const ends = batchEnds(text);
  if (!Array.isArray(ends)) return [ends];
  const cedar = await load();
  const errors: CedarError[] = [];
  for (let at = 0; at < ends.length && errors.length < MOST_ERRORS; at++) {
    const from = ends[at - 1] ?? 0;
    for (const error of errorsIn(text.slice(from, ends[at]), cedar)) {
      errors.push({ ...error, offset: from + error.offset });
    }
  }
  return errors;
}

function errorsIn(text: string, cedar: typeof Cedar): CedarError[] {
  const answer = cedar.checkParsePolicySet({ staticPolicies: text });
  if (answer.type === "success") return [];
  const bytes = utf8(text);
  // Cedar counts bytes.
  const offsetOf = (at: number): number => bytes.length === text.length ? at : lossyText(bytes.subarray(0, at)).length;
  return answer.errors.flatMap((error) => [error, ...error.related ?? []]).slice(0, MOST_ERRORS).map(
    ({ message, sourceLocations }) => {
      const { start, end, label } = sourceLocations?.[0] ?? { start: 0, end: 0, label: null };
      const offset = sourceLocations?.length ? offsetOf(start) : Math.max(0, text.search(/\?(principal|resource)/));
      const length = Math.max(1, offsetOf(end) - offsetOf(start));
      const shown = message.replace(/^failed to parse policies from string: /, "") + (label ? `; ${label}` : "");
      const fix = FIXES.find(([wording]) => wording.test(shown))?.[1];
      return { message: shown, fix, offset, length };
    },
  );
}

/** The text must parse. */
export async function statementsOf(text: string): Promise<WrittenStatement[]> {
  if (text.trim() === "") return [];
  const cedar = await load();
  const statements: WrittenStatement[] = [];
  let from = 0;
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token.startsWith("//") && text.slice(from, index).trim() === "") from = index + token.length;
    if (token !== ";") continue;
    const written = text.slice(from, index + 1).trimStart();
    const answer = cedar.policyToJson(written);
    from = index + 1;
    if (answer.type === "success") {
      statements.push({ statement: answer.json, text: written, offset: from - written.length });
    }
  }
  return statements;
}

/** A long chain of operators gives a statement that Cedar writes as JSON, but cannot read back. */
export function isTooDeep(node: unknown, depth = 0): boolean {
  if (typeof node !== "object" || node === null) return false;
  return depth >= DEEPEST_JSON || Object.values(node).some((child) => isTooDeep(child, depth + 1));
}

/** Whether the statement may apply, or fail, when the context has just these members, whatever their values. */
export async function mayApply(
  statement: Statement,
  request: { principal: Entity; action: Entity; resource: Entity },
  contextKeys: readonly string[],
): Promise<boolean> {
  if (isTooDeep(statement)) return true;
  const answer = (await load()).isAuthorizedPartial({
    ...request,
    context: Object.fromEntries(contextKeys.map((key) => [key, { __extn: { fn: "unknown", arg: key } }])),
    entities: [],
    policies: { staticPolicies: [{ ...statement, effect: "permit" }] },
  });
  return answer.type === "failure" || answer.response.decision !== "deny" || answer.response.errored.length > 0;
}

/** A statement on one line, as Cedar writes it. */
export async function textOf(statement: Statement): Promise<string> {
  if (isTooDeep(statement)) return `a ${statement.effect} with a very long condition;`;
  const answer = (await load()).policyToText(statement);
  return answer.type === "success" ? answer.text.replace(/\s*\n\s*/g, " ") : JSON.stringify(statement);
}

/** A text must parse. */
export async function evaluate(
  policies: string | Statement[],
  principal: Entity,
  action: Entity,
  resource: Entity,
  context: object,
): Promise<Evaluation> {
  const call = {
    principal,
    action,
    resource,
    context: context as Cedar.Context,
    entities: [],
    policies: { staticPolicies: policies },
  };
  const answer = (await load()).isAuthorized(call);
  if (answer.type === "failure") {
    const unreadable = "the context holds a value that Cedar does not have, such as a fraction";
    return {
      isAllowed: false,
      isForbidden: false,
      errors: answer.errors.map(({ message }) => /untagged enum/.test(message) ? unreadable : message),
    };
  }
  const { decision, diagnostics: { reason, errors } } = answer.response;
  return {
    isAllowed: decision === "allow",
    isForbidden: decision === "deny" && reason.length > 0,
    errors: errors.map(({ error }) => error.message),
  };
}
