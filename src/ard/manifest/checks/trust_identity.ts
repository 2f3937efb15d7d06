import { hostIn } from "../../model/host.ts";

/** No member is set for a scheme that holds no domain, such as did:key. */
export interface IdentityReading {
  /** In lower case. */
  domain?: string;
  /** A path follows the domain, as it does for one account on a host that has many. */
  hasAccountPath?: boolean;
  /** The domain that a reader sees in an identity of no known scheme. It binds nothing. */
  apparentDomain?: string;
  /** How the identity breaks its scheme's syntax, how that scheme is written, and the hosts that it may be taken for. */
  malformed?: { problem: string; form: string; hosts: string[] };
}

interface Scheme {
  /** Also matches a misspelt start. */
  resembles: RegExp;
  /** Captures the authority and what follows it. */
  parts: RegExp;
  form: string;
  accountPath?: RegExp;
  problemIn(authority: string, rest: string): string | undefined;
}

const HOST = /^[\w.-]+$/;
const MOST_READINGS = 1000;
const NOT_A_DOMAIN = "has no valid domain name";

const SCHEMES: Scheme[] = [
  {
    resembles: /^\s*did:web(:|$)/i,
    parts: /^did:web:([^:/?#]*)(.*)$/,
    form: "did:web:<domain>[%3A<port>][:<path>]",
    accountPath: /^:/,
    problemIn(authority, rest) {
      const host = authority.replace(/%3A\d+$/i, "");
      if (!HOST.test(host)) return NOT_A_DOMAIN;
      if (/^[\d.]+$/.test(host)) return "has an IP address in place of a domain name";
      // A path, query or fragment after the DID makes a DID URL, which names the same domain.
      const [segments] = rest.split(/[/?#]/, 1);
      if (/[^\w.:%-]|%(?![0-9a-f]{2})|:$/i.test(segments)) return "has a path that a DID does not allow";
    },
  },
  {
    resembles: /^\s*spiffe:/i,
    parts: /^spiffe:\/\/([^/?#]*)(.*)$/i,
    form: "spiffe://<domain>[/<path>]",
    problemIn(authority, rest) {
      if (/:\d*$/.test(authority)) return "has a port, which a SPIFFE id does not allow";
      if (!HOST.test(authority)) return NOT_A_DOMAIN;
      if (/[?#]/.test(rest)) return "has a query or fragment, which a SPIFFE id does not allow";
      if (/[^\w./-]|\/\.{0,2}(\/|$)/.test(rest)) return "has a path that a SPIFFE id does not allow";
    },
  },
  {
    resembles: /^\s*https?:/i,
    parts: /^https?:\/\/([^/?#]*)(.*)$/i,
    form: "https://<domain>[:<port>][/<path>]",
    accountPath: /^\/(?!\.well-known\/|[?#]|$)/,
    problemIn: (authority) => authority.includes("%") ? NOT_A_DOMAIN : undefined,
  },
];

/** Finds the domain in a trust identity. Parsers disagree on the domain of a malformed one, so it has none. */
export function readIdentity(identity: string): IdentityReading {
  const visible = identity.replace(/[\p{Cc}\p{Cf}]/gu, "");
  const scheme = SCHEMES.find(({ resembles }) => resembles.test(visible));
  if (!scheme) return { apparentDomain: apparentDomainOf(visible) };
  const malformed = (problem: string): IdentityReading => ({
    malformed: { problem, form: scheme.form, hosts: hostsReadIn(visible) },
  });
  if (/[\s\\\p{Cc}]/u.test(identity)) return malformed("has white space, a control character or a backslash");
  const parts = scheme.parts.exec(identity);
  if (!parts) return malformed("does not begin as its scheme requires");
  const [, authority, rest] = parts;
  if (/@|%40/.test(authority)) return malformed("has user information before its domain");
  const problem = scheme.problemIn(authority, rest);
  if (problem) return malformed(problem);
  const domain = hostIn(authority.replace(/%3A/i, ":"))?.replace(/\.$/, "");
  if (!domain || /^\.|\.\.|\.$|[^\w.:[\]-]/.test(domain)) return malformed(NOT_A_DOMAIN);
  return { domain, hasAccountPath: scheme.accountPath?.test(rest) };
}

function apparentDomainOf(identity: string): string | undefined {
  const start = /^\s*(?:(?:did:)?dns:|mailto:|acct:|[a-z][a-z0-9+-]*:(?=[/\\]))?[\s/\\]*/i;
  const [host] = hostsReadIn(identity.replace(start, ""));
  return host && /\.\p{L}[\p{L}\p{N}-]+$|^\d+(\.\d+){3}$/u.test(host) ? host : undefined;
}

/** Each host that a lenient parser, or a person, could read in a malformed identity. */
function hostsReadIn(identity: string): string[] {
  const afterScheme = identity.replace(/^(?:\s*(?:did:web(?::|$)|spiffe:|https?:)[\s/\\]*)+/i, "");
  const isDid = /^\s*did:web:(?!https?:)/i.test(identity);
  const [authority] = afterScheme.split(isDid ? /[:/?#]/ : /[/?#]/, 1);
  const parts = authority.replace(/%([0-7][0-9a-f])/gi, (_, code) => String.fromCharCode(parseInt(code, 16))).split(
    "@",
  );
  // What follows a colon is a port or a password.
  const namesIn = (part: string): string[] =>
    /^\[[\da-f:.]+\]/i.exec(part) ?? part.split(":", 1)[0].split(/[\s\\/?#*%<>|^,;"']/, MOST_READINGS)
      .map((name) => name.split(".").filter(Boolean).join(".")).filter(Boolean);
  const [host = "", ...afterHost] = namesIn(parts.pop()!);
  const others = [...afterHost, ...parts.slice(0, MOST_READINGS).flatMap(namesIn)].filter((name) => name.includes("."));
  return [host, ...others].filter(Boolean).map((name) => hostIn(name) ?? name.toLowerCase());
}
