/** Why the publisher segment of an identifier is not a fully qualified domain name, if it is not. */
export function domainProblem(publisher: string): string | undefined {
  if (publisher.length > 253) return "is longer than a domain name can be";
  const labels = publisher.split(".");
  if (labels.includes("")) return "has an empty label: a dot at one end, or two in a row";
  if (/^\d+$/.test(labels.at(-1)!) && labels.length > 1) return "is an IP address, not a domain name";
  if (labels.length === 1) return "is a single label, not a fully qualified domain name";
  if (labels.some((label) => label.length > 63)) return "has a label longer than 63 characters";
  if (labels.some((label) => /^-|-$/.test(label))) return "has a label that begins or ends with a hyphen";
}

/** Both names are in lower case. */
export function isSameOrBelow(host: string, domain: string): boolean {
  return host === domain || host.endsWith(`.${domain}`);
}

/** Gives the registrable domain of a host. The public suffix list is large, so it is loaded only when needed. */
export async function loadOwnerOf(): Promise<(host: string) => string> {
  const { getDomain } = await import("tldts");
  return (host) => getDomain(host, { allowPrivateDomains: true }) ?? host;
}
