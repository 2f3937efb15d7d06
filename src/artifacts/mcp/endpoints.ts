import { member, type Path } from "../../document/json/value.ts";
import { type CardShape, listAt, textAt, textsAt } from "./shape.ts";

export interface Endpoint {
  /** As written: it may be relative, or hold variables. */
  address: string;
  path: Path;
  isSse: boolean;
  /** The protocol versions that the card claims for it. */
  protocols: string[];
}

const HTTP_TRANSPORT = /^(streamable[-_]?http|https?|sse)$/i;

export function variablesIn(address: string): string[] {
  return [...new Set(Array.from(address.matchAll(/\{([^{}]+)\}/g), ([, name]) => name))];
}

/** The HTTP endpoints that a card of any shape names. */
export function endpointsOf(card: unknown, shape: CardShape): Endpoint[] {
  const remotes = listAt(card, "remotes").flatMap((remote, index) =>
    endpointAt(card, ["remotes", index, "url"], textAt(remote, "type"), textsAt(remote, "supportedProtocolVersions"))
  );
  if (remotes.length > 0 || shape === "current" || shape === "registry") return remotes;
  return olderEndpointsOf(card);
}

/** The endpoints in the members that cards had before "remotes", each address once. */
export function olderEndpointsOf(card: unknown): Endpoint[] {
  const transport = textAt(card, "transport") ?? textAt(member(card, "transport"), "type");
  const protocol = textAt(card, "protocolVersion");
  const protocols = protocol ? [protocol] : [];
  const places = [["transport", "endpoint"], ["transport", "url"], ["serverUrl"], ["endpoint"], ["url"]];
  // Beside an earlier place, a later one may be the address of a web page.
  const single = places.flatMap((path) => endpointAt(card, path, transport, protocols)).slice(0, 1);
  const several = ["transport", "transports"].flatMap((key) =>
    listAt(card, key).flatMap((each, index) =>
      ["endpoint", "url"].flatMap((name) => endpointAt(card, [key, index, name], textAt(each, "type"), protocols))
    )
  );
  return [...new Map([...several, ...single].map((endpoint) => [endpoint.address, endpoint])).values()];
}

function endpointAt(card: unknown, path: Path, transport: string | undefined, protocols: string[]): Endpoint[] {
  const address = path.reduce(member, card);
  if (typeof address !== "string" || !HTTP_TRANSPORT.test(transport ?? "http")) return [];
  return [{ address, path, isSse: transport?.toLowerCase() === "sse", protocols }];
}
