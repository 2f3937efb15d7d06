import { byteString, percentDecoded } from "./byte_string.ts";
import {
  AddressCredentials,
  credentialsIn,
  isCredentialName,
  isEverydayValue,
  isTargetsCredential,
} from "./credentials.ts";
import { needlesOf, replaceSpans, type Span, spellingFinder, standInFor, unescaped } from "./spellings.ts";

export const MASK = "***";

// Headers that describe the request and hold no credential.
const PLAIN_HEADER = /^(accept(-.+)?|content-type|user-agent|cache-control|origin)$/i;
const RANDOM_RUN = /(?=[A-Za-z\d]*(?:\d|[a-z][A-Z]))[A-Za-z\d]{12,}/g;
const PIECE = /.{8}/g;
const SHORTEST_IN_PIECES = 32;
const SHORTEST_IN_BASE64 = 6;
// Each is searched for in every output, so a server may not add them without end.
const MOST_COOKIES = 200;
const PATH_PARAMETER = /;[^;/=]+=[^;/]+/g;
const QUERY_STAND_IN = /\?masked-\d+/g;

export function isPlainHeader(name: string): boolean {
  return PLAIN_HEADER.test(name);
}

/**
 * What must not be printed or recorded. Where a value came from decides how far it is masked: a credential that the
 * user gave is masked everywhere, and any other value only where it stands, so that the same word elsewhere is kept.
 */
export class Secrets {
  readonly #credentials: Set<string>;
  /** Values with what marks their place: "?query", "name=value" or "Name: value". */
  readonly #inPlace: Set<string>;
  readonly #inAddresses = new AddressCredentials();
  /** The credentials that redirects added, by the `name=value` that carries each. */
  readonly #redirected = new Map<string, string>();
  readonly #cookies = new Set<string>();
  readonly #queryNumbers = new Map<string, number>();
  #search?: { formCount: number; find: (text: string) => Span[] };

  /** Starts with what `run` holds. */
  constructor(run?: Secrets) {
    this.#credentials = new Set(run ? run.#credentials : []);
    this.#inPlace = new Set(run ? run.#inPlace : []);
  }

  get isEmpty(): boolean {
    return this.#credentials.size + this.#inPlace.size === 0 && this.#inAddresses.isEmpty;
  }

  /** A value that the user gave as a credential. */
  add(credential: string): void {
    if (isEverydayValue(credential)) return;
    addForms(this.#credentials, credential);
    addRandomRuns(this.#credentials, credential);
  }

  /** A header that the user gave. */
  addHeader(name: string, value: string): void {
    if (isPlainHeader(name)) return;
    if (/^cookie$/i.test(name)) return value.split(";").forEach((pair) => this.#addPair(pair.trim(), true));
    if (!isCredentialName(name) && !/^(bearer|basic) /i.test(value)) {
      return addForms(this.#inPlace, `${name}: ${value}`);
    }
    this.add(value);
    const [, scheme, token] = /^([\w-]+) +(\S+)$/.exec(value) ?? [];
    if (token) this.add(token);
    for (const [parameter] of value.matchAll(/[\w-]+=[^\s,;=]+/g)) this.#addPair(parameter, true);
    if (/^basic$/i.test(scheme) && /^([a-z\d+/]{4})*([a-z\d+/]{2}(==)?|[a-z\d+/]{3}=?)?$/i.test(token)) {
      this.addUserInformation(atob(token));
    }
  }

  /** `user:password`, or a token alone, that the user typed. */
  addUserInformation(written: string): void {
    const [user, ...rest] = written.split(":");
    this.add(written);
    this.add(rest.join(":") || user);
  }

  /** A query that the user typed. */
  addQuery(query: string): void {
    addForms(this.#inPlace, `?${query}`);
    for (const pair of query.split("&")) this.#addPair(pair, true);
    // A parameter may hold another address.
    const decoded = percentDecoded(byteString(query));
    for (const { parameter, value } of credentialsIn(decoded, isCredentialName)) {
      if (parameter) this.add(decoded.slice(...value));
    }
  }

  /** Takes the cookies that a reply sets, and the parameters that it redirects to. */
  addReply(asked: URL, headers: Headers, status = 200): void {
    // A refusal may quote the credential that it refuses, without its name.
    for (const pair of status >= 400 ? parametersOf(asked.href) : []) {
      this.add(this.#redirected.get(unescaped(pair)) ?? "");
    }
    const location = headers.get("location") ?? "";
    const query = /^[^?#]*(\?[^#]+)/.exec(location)?.[1];
    // A query that is only handed on came from the user, a document or a check, and is masked as theirs.
    if (query && query !== asked.search) addForms(this.#inPlace, query);
    for (const { parameter, start, value: [, end] } of credentialsIn(location)) {
      if (!parameter) addForms(this.#inPlace, `${location.slice(start, end)}@`);
      else if (location.lastIndexOf("#", start) >= 0) addForms(this.#inPlace, location.slice(start, end));
    }
    for (const parameter of location.split(/[?#]/)[0].match(PATH_PARAMETER) ?? []) {
      if (!asked.pathname.includes(parameter)) addForms(this.#inPlace, parameter);
    }
    for (const pair of parametersOf(location)) {
      const [name, ...rest] = pair.split("=");
      const value = rest.join("=");
      if (isTargetsCredential(name, value)) this.#redirected.set(unescaped(pair), value);
    }
    // Cookies are never sent back, so no reply can be quoting one from a request.
    for (const cookie of headers.getSetCookie()) {
      const pair = cookie.split(";")[0].trim();
      if (this.#cookies.size >= MOST_COOKIES || this.#cookies.has(pair)) continue;
      this.#cookies.add(pair);
      this.#addPair(pair, false);
    }
  }

  /** Takes the addresses in a text that a target wrote. Reports mask their credentials; recordings keep the text. */
  addAddressesIn(text: string): void {
    this.#inAddresses.learnFrom(text);
  }

  #addPair(pair: string, isUsers: boolean): void {
    const [, name, value] = /^([^=]+)="?(.*?)"?$/s.exec(pair) ?? [];
    if (!value) return;
    addForms(this.#inPlace, pair);
    if (isUsers && isCredentialName(name)) this.add(value);
  }

  /** For text that people read. */
  mask(text: string): string {
    const masked = this.replace(text, (spelling) => spelling.replace(/^([?;]?).*?(@?)$/s, `$1${MASK}$2`))
      .replace(QUERY_STAND_IN, `?${MASK}`);
    return replaceSpans(masked, this.#inAddresses.find(masked), () => MASK);
  }

  /** What a recording holds for a secret. Queries are numbered, because they may be all that tells requests apart. */
  standInFor(spelling: string): string {
    if (!spelling.startsWith("?")) return standInFor(spelling);
    const query = unescaped(spelling);
    if (!this.#queryNumbers.has(query)) this.#queryNumbers.set(query, this.#queryNumbers.size + 1);
    return `?masked-${this.#queryNumbers.get(query)}`;
  }

  replace(text: string, substitute: (spelling: string) => string): string {
    // Forms are only ever added, so their number tells whether the search still holds them all.
    const formCount = this.#credentials.size + this.#inPlace.size;
    if (formCount === 0) return text;
    if (this.#search?.formCount !== formCount) {
      this.#search = { formCount, find: spellingFinder([...this.#credentials], [...this.#inPlace]) };
    }
    return replaceSpans(text, this.#search.find(text), substitute);
  }
}

/** Each `name=value` of an address's path and query. */
function parametersOf(address: string): string[] {
  const [path, ...queries] = address.split("#")[0].split("?");
  return [...(path.match(PATH_PARAMETER) ?? []).map((each) => each.slice(1)), ...queries.join("?").split("&")];
}

/** A server may echo only the token inside a compound value, or only the start of a long token. */
function addRandomRuns(needles: Set<string>, value: string): void {
  // The header of a JSON Web Token is no secret, and signatures in documents start with the same one.
  const text = percentDecoded(byteString(value)).replace(/\beyJ[\w-]*\.(?=[\w-]*\.)/g, " ");
  for (const run of text.match(RANDOM_RUN) ?? []) {
    const pieces = run.length >= SHORTEST_IN_PIECES ? run.match(PIECE)! : [];
    for (const needle of [run, ...pieces]) needles.add(needle.toLowerCase());
  }
}

/** A server may echo a value as bytes, as the text that they encode, or in base64. */
function addForms(needles: Set<string>, value: string): void {
  const bytes = percentDecoded(byteString(value));
  const forms = new Set([value, bytes]);
  if (/[\x80-\xff]/.test(bytes)) {
    forms.add(new TextDecoder().decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0))));
  }
  if (bytes.length >= SHORTEST_IN_BASE64) {
    const base64 = btoa(bytes).replace(/=+$/, "");
    forms.add(base64).add(base64.replaceAll("+", "-").replaceAll("/", "_"));
  }
  for (const needle of [...forms].flatMap(needlesOf)) needles.add(needle);
}
