import type { PathProblem } from "../../document/document.ts";
import { withChanges } from "../../document/json/member_edits.ts";
import { type JsonObject, member } from "../../document/json/value.ts";
import { looksLikeUrl, meansOwnMachine, parseUrl } from "../../io/http/url.ts";
import { nearest } from "../../text/near_miss.ts";
import { quote } from "../../text/phrases.ts";
import { refusedOnlyBy, respelling } from "../schema_problems.ts";
import { type CardVersion, type Placed, stringsAt, valuesAt } from "./card.ts";
import { a2aEndpoint, a2aEndpointAddress, a2aProtocolVersion, a2aTransport } from "./rules.ts";

const BINDINGS = ["JSONRPC", "GRPC", "HTTP+JSON"];
const BINDINGS_AT: Record<CardVersion, string[]> = {
  "0.3": ["preferredTransport", "additionalInterfaces.*.transport"],
  "1.0": ["supportedInterfaces.*.protocolBinding"],
};
// Hosts as the URL parser writes them, which has one spelling for each address.
const BIND_ADDRESS = /^(0\.0\.0\.0|\[::\]|\[::ffff:0:0\])$/;

interface Endpoint extends Placed<string> {
  /** Absent when the address is not absolute. */
  url?: URL;
}

export function endpointsOf(card: JsonObject, version: CardVersion): Endpoint[] {
  const within = ({ value: holder, path }: Placed, bindingKey: string): Endpoint[] =>
    stringsAt(holder, "url").map(({ value }) => ({
      value,
      path: [...path, "url"],
      url: absoluteUrl(value, member(holder, bindingKey)),
    }));
  if (version === "1.0") return valuesAt(card, "supportedInterfaces.*").flatMap((at) => within(at, "protocolBinding"));
  const additional = valuesAt(card, "additionalInterfaces.*").flatMap((at) => within(at, "transport"));
  return [...within({ value: card, path: [] }, "preferredTransport"), ...additional];
}

function absoluteUrl(text: string, binding: unknown): URL | undefined {
  const isGrpc = typeof binding === "string" && binding.toUpperCase() === "GRPC";
  if (isGrpc && /^[^/\s]+:\d+$/.test(text)) return parseUrl(`https://${text}`);
  return looksLikeUrl(text) ? parseUrl(text) : undefined;
}

export function noEndpoint(card: JsonObject): PathProblem {
  return {
    rule: a2aEndpoint,
    path: [],
    message: 'the card names no endpoint: it has neither "supportedInterfaces" (A2A 1.0) nor "url" (A2A 0.3)',
    fix: 'add "supportedInterfaces": [{ "url": "https://…", "protocolBinding": "JSONRPC", "protocolVersion": "1.0" }]',
    ...respelling(card, "supportedInterfaces") ?? respelling(card, "url"),
  };
}

export function relativeEndpoints(card: JsonObject, version: CardVersion): PathProblem[] {
  return endpointsOf(card, version).filter(({ url }) => !url).map(({ value, path }) => ({
    rule: a2aEndpoint,
    path,
    message: `the endpoint ${quote(value)} is not an absolute URL`,
    fix: 'write the whole address, starting with "https://" and the host',
  }));
}

/** What keeps some clients from endpoints that are well formed. */
export function endpointAdvice(card: JsonObject, version: CardVersion): PathProblem[] {
  const advice = endpointsOf(card, version).flatMap(addressProblems);
  if (version === "0.3") return [...advice, ...unknownBindings(card, version), ...missingDeclarations(card)];
  const unusable = noUsableBinding(card);
  return [...advice, ...unusable ? [unusable] : unknownBindings(card, version), ...interfaceVersionProblems(card)];
}

/** The JavaScript SDK ignores case, and speaks gRPC only when its user adds that transport. */
function noUsableBinding(card: JsonObject): PathProblem | undefined {
  const bindings = stringsAt(card, BINDINGS_AT["1.0"][0]).filter(({ value }) => value !== "");
  const offers = (binding: string): boolean => bindings.some(({ value }) => value.toUpperCase() === binding);
  if (bindings.length === 0 || offers("JSONRPC") || offers("HTTP+JSON")) return undefined;
  const [{ value, path }] = bindings;
  return {
    rule: a2aTransport,
    severity: offers("GRPC") ? "note" : "warning",
    path,
    message:
      "no interface has the binding JSONRPC or HTTP+JSON, so the JavaScript SDK's default client refuses the card",
    cause: "no usable binding",
    fix: 'offer an interface with "JSONRPC" or "HTTP+JSON", if the agent speaks one of them',
    ...!offers("GRPC") && bindingRepair(value),
  };
}

/** The same letters leave no doubt. A name that is only near, such as "tRPC", may be another protocol. */
function bindingRepair(written: string): Partial<PathProblem> | undefined {
  const lettersOf = (name: string): string => [...name.toUpperCase().replace(/[\s_+/-]|2\.0$/g, "")].sort().join("");
  const certain = BINDINGS.find((binding) => lettersOf(binding) === lettersOf(written.slice(0, 100)));
  const meant = certain ?? nearest(written, BINDINGS);
  return meant ? { fix: `write "${meant}"`, replacement: meant, isSuggested: !certain } : undefined;
}

function addressProblems({ url, value, path }: Endpoint): PathProblem[] {
  if (!url) return [];
  const problem = (fault: string, fix: string): PathProblem[] => [
    { rule: a2aEndpointAddress, path, message: `the endpoint ${quote(value)} ${fault}`, fix },
  ];
  const usePublic = "write the public HTTPS address at which clients reach the agent";
  if (BIND_ADDRESS.test(url.hostname)) return problem("is an address to listen on, not one to call", usePublic);
  if (meansOwnMachine(url.hostname)) return problem("leads each client to its own machine", usePublic);
  return url.protocol === "http:" ? problem("is not encrypted", 'serve it over HTTPS, and write "https://"') : [];
}

function* unknownBindings(card: JsonObject, version: CardVersion): Generator<PathProblem> {
  for (const { value, path } of BINDINGS_AT[version].flatMap((pattern) => stringsAt(card, pattern))) {
    const isUriOrEmpty = version === "1.0" && (value === "" || URL.canParse(value));
    if (BINDINGS.includes(value) || isUriOrEmpty) continue;
    const custom = version === "1.0" ? ", or name a binding of your own by a URI" : ", if the agent speaks one of them";
    yield {
      rule: a2aTransport,
      severity: "note",
      path,
      message: `the binding ${quote(value)} is not one that A2A defines, so most clients will pass it over`,
      fix: `write "JSONRPC", "GRPC" or "HTTP+JSON"${custom}`,
      ...bindingRepair(value),
    };
  }
}

function* interfaceVersionProblems(card: JsonObject): Generator<PathProblem> {
  for (const { value, path } of stringsAt(card, "supportedInterfaces.*.protocolVersion")) {
    if (value === "" || /^\d+\.\d+$/.test(value)) continue;
    const majorMinor = /^v?(\d{1,9}\.\d{1,9})/.exec(value)?.[1];
    yield {
      rule: a2aProtocolVersion,
      path,
      message: `the protocol version ${quote(value)} is not written as Major.Minor`,
      fix: majorMinor ? `write "${majorMinor}"` : 'write the version of A2A that is spoken there, such as "1.0"',
    };
  }
}

function* missingDeclarations(card: JsonObject): Generator<PathProblem> {
  const { protocolVersion, preferredTransport } = card;
  if (protocolVersion === undefined) {
    yield refusedOnlyBy("the makers' 0.3 schema", {
      rule: a2aProtocolVersion,
      path: [],
      message: 'the card has no "protocolVersion", which A2A requires beside "url" since 0.2.5',
      fix: 'add "protocolVersion": "0.3.0", or the version that the agent speaks',
      ...respelling(card, "protocolVersion"),
    });
  }
  if (preferredTransport === undefined) {
    const isOlder = typeof protocolVersion === "string" && /^0\.2(\.|$)/.test(protocolVersion);
    yield {
      rule: a2aTransport,
      severity: isOlder ? "note" : "warning",
      path: [],
      message: 'the card has no "preferredTransport", which A2A 0.3 requires to say what is spoken at "url"',
      ...respelling(card, "preferredTransport") ?? transportRepair(card),
    };
  }
}

/** The binding that the card lists for its "url" elsewhere, or else the one that A2A 0.3 assumes. */
function transportRepair(card: JsonObject): Partial<PathProblem> {
  const listed = [...valuesAt(card, "additionalInterfaces.*"), ...valuesAt(card, "supportedInterfaces.*")]
    .filter(({ value }) => member(value, "url") === card.url)
    .flatMap(({ value }) => [...stringsAt(value, "transport"), ...stringsAt(value, "protocolBinding")])
    .map(({ value }) => value);
  const preferredTransport = listed.length === 0 || listed.includes("JSONRPC") ? "JSONRPC" : listed[0];
  return {
    fix: `add "preferredTransport": ${quote(preferredTransport)}, or the binding that the agent speaks`,
    rewrite: withChanges([{ path: [], gains: { preferredTransport }, after: "url" }]),
    isSuggested: true,
  };
}
