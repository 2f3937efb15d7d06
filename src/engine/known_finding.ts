import type { Finding } from "./finding.ts";

/** A finding as a baseline holds it, without anything that changes when entries are reordered or lines move. */
export interface KnownFinding {
  target: string;
  /** The target is a local file, so its entries go stale when it is deleted. */
  isFile?: boolean;
  rule: string;
  /** The worst that was accepted. Absent in entries from format 1, which did not say. */
  severity?: "error" | "warning";
  document?: string;
  subject?: string;
  pointer?: string;
  cause: string;
  count: number;
}

/** How a baseline names things, which depends on where it is kept and on the specification. */
export interface Naming {
  /** The name under which a target or document is stored. */
  storedName(name: string): string;
  isFile(name: string): boolean;
  /** The same for a subject before and after --fix has repaired it. */
  repairedSubject(subject: string): string;
}

const LONGEST_NAME = 500;
const ADDRESS = /https?:\/\/[^\s"]+/g;
const LOOPBACK_PORT = /(https?:\/\/(?:127\.0\.0\.1|localhost|\[::1\])):\d+/g;

/** A test server on loopback is the same server on whichever port it was given this time. */
export function withoutLoopbackPort(text: string): string {
  return text.replace(LOOPBACK_PORT, "$1");
}

/** What is left of an address when its token is renewed, or its server is given another port. */
export function looseName(name: string): string {
  return /^https?:\/\//.test(name) ? withoutLoopbackPort(name).replace(/\/?(\?.*)?$/s, "") : name;
}

/** Describes the findings of one target. */
export function describer(targetName: string, naming: Naming): (finding: Finding) => KnownFinding {
  const target = naming.storedName(targetName);
  const isFile = naming.isFile(targetName) || undefined;
  return ({ rule, severity, document = targetName, subject, pointer, cause, message }) => ({
    target,
    isFile,
    rule: rule.id,
    severity: severity === "error" ? "error" : "warning",
    document: document === targetName ? undefined : withoutLoopbackPort(naming.storedName(document)),
    subject: subject?.slice(0, LONGEST_NAME) || undefined,
    pointer: pointer?.replace(/\/\d+(?=\/|$)/g, "/*").slice(0, LONGEST_NAME) || undefined,
    cause: withoutLoopbackPort((cause ?? message).replace(/\[\d+\]|\bline \d+/g, "").slice(0, LONGEST_NAME)),
    count: 1,
  });
}

/** The same for two entries of one target that describe the same fault, whatever its severity. */
export function faultKey({ rule, document, subject, pointer, cause }: KnownFinding, naming: Naming): string {
  const place = document && looseName(document);
  const item = subject && withoutSecretParts(naming.repairedSubject(subject));
  return JSON.stringify([rule, place, item, pointer, withoutSecretParts(withoutLoopbackPort(cause))]);
}

/** A stored address may hold a token that is masked now, or has been renewed. */
function withoutSecretParts(text: string): string {
  return text.replace(ADDRESS, (address) => address.replace(/\/\/[^/?#]*@/, "//").replace(/\?.*/, ""));
}

/** Equal entries become one, with their counts added up. Sorted, so that the file diffs well. */
export function merged(entries: readonly KnownFinding[]): KnownFinding[] {
  const byKey = new Map<string, KnownFinding>();
  for (const entry of entries) {
    const { target, rule, document, subject, pointer, cause, severity } = entry;
    const key = JSON.stringify([target, rule, document, subject, pointer, cause, severity]);
    byKey.set(key, { ...entry, count: entry.count + (byKey.get(key)?.count ?? 0) });
  }
  return [...byKey.keys()].sort().map((key) => byKey.get(key)!);
}
