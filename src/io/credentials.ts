/** Where an address or a command says that it holds a credential: in user information, or under a value's name. */

import type { Span } from "./spellings.ts";

const CREDENTIAL_ENDING =
  /(token|secret|passw(or)?d|pwd|signature|credentials?|authorization|authentication|jwt|sess(ion)?(id)?)$/;
const CREDENTIAL_WORD = /(^|_|api|access|auth|secret)(key|pass|pin|sig|auth|sid)$|^code$/;
/** Names that as often choose a field, a record or a language, as "sort_key" does. */
const AMBIGUOUS_NAME = /(?<!(api|access|auth|secret|private|subscription|license)_?)key$|^code$/;
const PLAIN_WORDS = /^-?[A-Z]?[a-z]+([A-Z][a-z]+|[-_.,:][A-Za-z][a-z]*)*$|^[\d.-]{1,10}$/;
const PAGING_TOKEN = /(page|next|continuation)_?token$/;
/** Documents are full of these, so finding one says nothing of a secret. */
const EVERYDAY_VALUE = /^(.{0,3}|true|false|null)$/is;

// JSON and HTML may escape the "&". A value that starts with a bracket or "$" is a placeholder.
const PARAMETER = /(?<=[?&#]|&amp;|\\u0026)([\w.-]{1,64})=(?![{<$])((?:\\\/|[^\s"'<>&#\\…])+)/dg;
/** As in TOKEN=value, --api-key value, "token": "value" and "Authorization: Bearer value". A value may be a name too. */
export const COMMAND_VALUE = /([A-Za-z][\w-]*)(?=["']?(?:=|: *| +)["']?(?:(?:Bearer|Basic) +)?([^\s"'&;|]+))/dg;
// People paste passwords with "@" or "/" in them unescaped. Digits before a "/" are a port, and "@sha256:" starts an
// OCI digest.
const PASSWORD =
  /(?<=\/\\?\/)([^\s"/:@[?#]{0,256}:)(?!\d*[\\/…?#])([^\s"/@]{0,256}\/[^\s"@]{0,256}(?=@(?!sha256:))|[^\s"/]{1,4096}(?=@(?!sha256:))|[^\s"/@…]{1,512}(?=…))/g;
const USER_ALONE = /(?<=https?:\\?\/\\?\/)[^\s"/:@?#\\]{1,4096}(?=:?@)/gi;
/** What follows a cut, or stands between the start of an address and a cut. */
const CUT_PIECE = /(?<=^…)[^\s"'<>&#@…]{4,}|(?<=\/\\?\/)[^\s"/@…]{4,512}(?=…)/g;
const EDGE = 4;
const LONGEST_WORDS = 64;

export interface WrittenCredential {
  /** The parameter's name. Absent for user information. */
  parameter?: string;
  /** Where it starts, with its name or user. */
  start: number;
  value: Span;
}

function wordsOf(name: string): string {
  return name.replace(/([a-z])([A-Z])/g, "$1_$2").replace(/[\W_]+/g, "_").toLowerCase()
    .replace(/_(id|value|v?\d+)$/, "");
}

export function isCredentialName(name: string): boolean {
  const words = wordsOf(name);
  return (CREDENTIAL_ENDING.test(words) || CREDENTIAL_WORD.test(words)) && !PAGING_TOKEN.test(words);
}

export function isEverydayValue(value: string): boolean {
  return EVERYDAY_VALUE.test(value);
}

/** For what a target wrote. What the user gives under such a name is a credential whatever it looks like. */
export function isTargetsCredential(name: string, value: string): boolean {
  if (!isCredentialName(name) || isEverydayValue(value)) return false;
  return !(AMBIGUOUS_NAME.test(wordsOf(name)) && PLAIN_WORDS.test(value.slice(0, LONGEST_WORDS)));
}

/** In all the addresses of a text, which may have been shortened with "…". `named` finds a name and its value. */
export function credentialsIn(
  text: string,
  isCredential = isTargetsCredential,
  named = PARAMETER,
): WrittenCredential[] {
  const found: WrittenCredential[] = [];
  function note({ 0: whole, index }: RegExpMatchArray, value: string): void {
    const end = index! + whole.length;
    found.push({ start: index!, value: [end - value.length, end] });
  }
  if (text.includes("@") || text.includes("…")) {
    for (const match of text.matchAll(PASSWORD)) note(match, match[2]);
    for (const match of text.matchAll(USER_ALONE)) note(match, match[0]);
  }
  for (const match of named !== PARAMETER || text.includes("=") ? text.matchAll(named) : []) {
    const [, name, value] = match;
    if (isCredential(name, value)) found.push({ parameter: name, start: match.index!, value: match.indices![2]! });
  }
  return found;
}

/** Finds the credentials in addresses where they stand, and nowhere else. */
export class AddressCredentials {
  /** Each with its name or user, by its first and by its last characters: a manifest may hold thousands. */
  readonly #byEdge = new Map<string, Set<string>>();

  get isEmpty(): boolean {
    return this.#byEdge.size === 0;
  }

  /** A text may be cut inside a credential, and then only one that held it whole can tell. */
  learnFrom(text: string): void {
    for (const { start, value: [, end] } of credentialsIn(text)) {
      const written = text.slice(start, end);
      for (const edge of [written.slice(0, EDGE), written.slice(-EDGE)]) {
        this.#byEdge.set(edge, (this.#byEdge.get(edge) ?? new Set<string>()).add(written));
      }
    }
  }

  find(text: string): Span[] {
    const spans = credentialsIn(text).map(({ value }) => value);
    for (const { 0: piece, index } of text.includes("…") ? text.matchAll(CUT_PIECE) : []) {
      const span: Span = [index!, index! + piece.length];
      if (this.#holds(piece, text[span[0] - 1] === "…", text[span[1]] === "…")) spans.push(span);
    }
    return spans;
  }

  #holds(piece: string, lacksStart: boolean, lacksEnd: boolean): boolean {
    const edge = lacksStart ? piece.slice(-EDGE) : piece.slice(0, EDGE);
    for (const group of lacksStart && lacksEnd ? this.#byEdge.values() : [this.#byEdge.get(edge) ?? []]) {
      for (const written of group) if (written.includes(piece)) return true;
    }
    return false;
  }
}
