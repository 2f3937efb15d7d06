import { CST, Lexer } from "yaml";
import type { Problem } from "../../document/document.ts";
import { skillPortable } from "./rules.ts";

const MAY_BE_DISPUTED = /[&!\t=\\\x85\u2028\u2029\ufffe\uffff]|<<|---/;
const REFUSED_BY_VALIDATOR = "which the reference validator rejects";

interface Dispute {
  found: string;
  fix: string;
  /** From the start of the token. */
  at?: number;
}

/** Valid YAML that the readers in gh or the reference validator refuse. Each kind is reported once. */
export function* dialectProblems(yamlText: string, origin: number): Generator<Problem> {
  if (!MAY_BE_DISPUTED.test(yamlText)) return;
  const reported = new Set<string>();
  for (const { type, source, offset } of tokensOf(yamlText)) {
    const dispute = disputeOver(type, source);
    if (!dispute || reported.has(dispute.found)) continue;
    reported.add(dispute.found);
    const start = origin + offset + (dispute.at ?? 0);
    const message = `the front matter has ${dispute.found}`;
    yield { rule: skillPortable, message, fix: dispute.fix, range: [start, start + 1] };
  }
}

function* tokensOf(yamlText: string): Generator<{ type: string | null; source: string; offset: number }> {
  let offset = 0;
  let scalarType = "plain";
  let isScalarNext = false;
  for (const source of new Lexer().lex(yamlText)) {
    const type: string | null = isScalarNext ? scalarType : CST.tokenType(source);
    if (isScalarNext) scalarType = "plain";
    if (type === "block-scalar-header") scalarType = "block";
    isScalarNext = type === "scalar";
    // The lexer's own marks take up no text.
    if (isScalarNext || type === "doc-mode" || type === "flow-error-end") continue;
    yield { type, source, offset };
    offset += source.length;
  }
}

function disputeOver(type: string | null, source: string): Dispute | undefined {
  if (type === "anchor") {
    const fix = 'write the value out wherever it is used, and quote a text that starts with "&"';
    return { found: `a YAML anchor, ${REFUSED_BY_VALIDATOR}`, fix };
  }
  if (type === "tag") {
    return { found: `a YAML tag, ${REFUSED_BY_VALIDATOR}`, fix: 'delete it, or quote a text that starts with "!"' };
  }
  if (type === "plain" && (source === "=" || source === "<<")) {
    return { found: `a bare ${source}, ${REFUSED_BY_VALIDATOR}`, fix: "put it in double quotes" };
  }
  if ((type === "plain" || type === "space") && source.includes("\t")) {
    return { found: `a tab, ${REFUSED_BY_VALIDATOR}`, fix: "replace it with a space", at: source.indexOf("\t") };
  }
  const unusual = source.search(/[\x85\u2028\u2029\ufffe\uffff]/);
  if (unusual >= 0) {
    return { found: "an invisible separator or non-character, which gh can reject", fix: "delete it", at: unusual };
  }
  const jsonEscape = type === "double-quoted-scalar"
    ? source.replaceAll("\\\\", "__").search(/\\(?:\/|u[dD][89a-fA-F])/)
    : -1;
  if (jsonEscape >= 0) {
    return { found: "an escape from JSON, which gh rejects", fix: "type the character itself", at: jsonEscape };
  }
  if (source.includes("---")) {
    const found = '"---" inside it, which the reference validator takes for its end';
    return { found, fix: "write fewer hyphens, or a dash", at: source.indexOf("---") };
  }
}
