import { lookup } from "node:dns/promises";
import { IoFailure } from "../failure.ts";
import { LINK_LOCAL, LOOPBACK, PUBLIC, ZONE_NAMES, zoneOf } from "./address_zone.ts";
import { isProxied } from "./proxy.ts";
import { literalAddress, type Transport, UNRESOLVED, type WireReply, type WireRequest } from "./transport.ts";
import { isLocalhostName } from "./url.ts";

/** How the guard learns where a host name leads. */
export interface HostLookup {
  /** The addresses of a host name. It rejects when there are none. */
  resolve(hostname: string): Promise<string[]>;
  isProxied(url: URL): boolean;
}

export const SYSTEM: HostLookup = {
  resolve: async (hostname) => (await lookup(hostname, { all: true })).map(({ address }) => address),
  isProxied,
};

/**
 * Keeps a target from steering us to addresses that it could not reach itself: it may lead outwards, never inwards.
 * A request goes to the very addresses that were checked, unless a proxy takes it.
 */
export class AddressGuard {
  readonly #lookups = new Map<string, Promise<string[]>>();
  /** For each origin, the outermost zone from which it has answered. */
  readonly #answeredFrom = new Map<string, number>();

  constructor(private readonly next: Transport, private readonly hosts: HostLookup = SYSTEM) {}

  async send(request: WireRequest): Promise<WireReply> {
    const { url, ledBy, signal } = request;
    const addresses = await untilAborted(this.#admit(url, ledBy), signal);
    const reply = await this.next({ ...request, addresses });
    if (addresses) {
      const zones = (reply.address ? [reply.address] : addresses).map(zoneOf);
      this.#answeredFrom.set(url.origin, Math.max(...zones, this.#answeredFrom.get(url.origin) ?? LINK_LOCAL));
    }
    return reply;
  }

  /** Throws if `url` may not be asked. Returns the addresses to use, where the connection can be tied to them. */
  async #admit(url: URL, ledBy?: readonly string[]): Promise<string[] | undefined> {
    const referrers = ledBy?.map((origin) => new URL(origin));
    if (!literalAddress(url) && this.hosts.isProxied(url)) {
      if (referrers) await this.#admitThroughProxy(url, referrers);
      return undefined;
    }
    const addresses = await this.#addressesOf(url);
    const permitted = referrers ? this.#permitted(url, addresses, referrers) : addresses;
    return literalAddress(url) ? undefined : permitted;
  }

  /** A proxy looks the name up by itself, so only a certificate ties its answer to ours. */
  async #admitThroughProxy(url: URL, referrers: URL[]): Promise<void> {
    const isHome = ({ origin }: URL): boolean => origin === url.origin || origin === plainTwinOf(url);
    if (referrers.length > 0 && referrers.every(isHome)) return;
    const addresses = await this.#addressesOf(url).catch(() => undefined);
    // The proxy may choose any of the addresses.
    for (const address of addresses ?? []) this.#permitted(url, [address], referrers);
    if (addresses && url.protocol === "https:") return;
    const reason = addresses ? "it is plain HTTP" : "its name does not resolve on this machine";
    throw new IoFailure("unavailable", `the proxy might take ${url.host} to an inner address, since ${reason}`);
  }

  #permitted(url: URL, addresses: string[], referrers: URL[]): string[] {
    const innermost = Math.min(...addresses.map(zoneOf));
    if (innermost === PUBLIC) return addresses;
    const staysOnHost = referrers.length > 0 && referrers.every(({ hostname }) => hostname === url.hostname);
    const zones = referrers.map((referrer) => this.#zoneOfReferrer(referrer));
    // A local file, which leaves no referrer, counts as loopback.
    const floor = Math.max(staysOnHost ? LINK_LOCAL : LOOPBACK, ...zones);
    if (innermost >= floor) return addresses;
    const permitted = addresses.filter((address) => zoneOf(address) >= floor);
    if (permitted.length > 0) return permitted;
    const zone = ZONE_NAMES[innermost];
    throw new IoFailure("refused", `${url.host} is a ${zone} address, which this target may not lead to`);
  }

  /** A stranger's name can resolve to anything, so a referrer counts as public unless it was seen further in. */
  #zoneOfReferrer(referrer: URL): number {
    const fixed = fixedAddresses(referrer);
    return fixed ? zoneOf(fixed[0]) : this.#answeredFrom.get(referrer.origin) ?? PUBLIC;
  }

  /** A name keeps its first answer for the whole run. */
  async #addressesOf(url: URL): Promise<string[]> {
    const { hostname } = url;
    const fixed = fixedAddresses(url);
    if (fixed) return fixed;
    if (!this.#lookups.has(hostname)) this.#lookups.set(hostname, this.hosts.resolve(hostname).catch(() => []));
    const addresses = await this.#lookups.get(hostname)!;
    if (addresses.length > 0) return addresses;
    this.#lookups.delete(hostname);
    throw new IoFailure("unreachable", UNRESOLVED);
  }
}

/** The addresses of a host about which no DNS server has a say. */
function fixedAddresses(url: URL): string[] | undefined {
  const literal = literalAddress(url);
  if (literal) return [literal];
  return isLocalhostName(url.hostname) ? ["127.0.0.1", "::1"] : undefined;
}

/** The origin that customarily redirects to this HTTPS one. */
function plainTwinOf({ protocol, port, hostname }: URL): string | undefined {
  return protocol === "https:" && port === "" ? `http://${hostname}` : undefined;
}

function untilAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    if (signal.aborted) reject(signal.reason);
    signal.addEventListener("abort", () => reject(signal.reason));
    work.then(resolve, reject);
  });
}
