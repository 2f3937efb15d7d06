import { lookup } from "node:dns/promises";
import ipaddr from "ipaddr.js";
import { IoFailure } from "../failure.ts";

/** The addresses of a host name. It rejects when there are none. */
export type Resolver = (hostname: string) => Promise<string[]>;

// From the innermost out. A document may lead us outwards, never inwards.
const ZONES = ["link-local", "loopback", "private", "public"] as const;
const [LINK_LOCAL, LOOPBACK, PRIVATE, PUBLIC] = ZONES.keys();

const systemResolver: Resolver = async (hostname) =>
  (await lookup(hostname, { all: true })).map(({ address }) => address);

/** Keeps a target from steering us to addresses that it could not reach itself. */
export class AddressGuard {
  constructor(private readonly resolve: Resolver = systemResolver) {}

  /** `ledBy` holds the origins that pointed at `url`; it is empty for a local file, which counts as loopback. */
  async check(url: URL, ledBy: readonly string[]): Promise<void> {
    const [zones, ...referrers] = await Promise.all(
      [url, ...ledBy].map((each) => this.#zonesOf(new URL(each).hostname)),
    );
    const innermost = Math.min(...zones);
    // A name with a public address among its own is a stranger's, whatever else it resolves to.
    if (innermost >= Math.max(LOOPBACK, ...referrers.flat())) return;
    throw new IoFailure("refused", `${url.host} is a ${ZONES[innermost]} address, which this target may not lead to`);
  }

  async #zonesOf(hostname: string): Promise<number[]> {
    const host = hostname.replace(/^\[|\]$|\.$/g, "");
    if (ipaddr.isValid(host)) return [zoneOf(host)];
    if (/(^|\.)localhost$/.test(host)) return [LOOPBACK];
    // A name that does not resolve here fails when it is fetched, or is resolved by the proxy.
    const addresses = await this.resolve(host).catch(() => []);
    return addresses.length > 0 ? addresses.map(zoneOf) : [PUBLIC];
  }
}

function zoneOf(text: string): number {
  const address = ipaddr.process(text);
  const range = address.range();
  // NAT64 and 6to4 addresses carry an IPv4 address inside them.
  const embeddedAt = range === "rfc6052" || range === "rfc6145" ? 12 : range === "6to4" ? 2 : undefined;
  if (embeddedAt) return zoneOf(address.toByteArray().slice(embeddedAt, embeddedAt + 4).join("."));
  if (range === "linkLocal") return LINK_LOCAL;
  if (range === "loopback" || range === "unspecified") return LOOPBACK;
  return range === "unicast" ? PUBLIC : PRIVATE;
}
