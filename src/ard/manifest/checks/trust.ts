import { isAbsoluteUri } from "../../../document/json/formats.ts";
import { isObject, type JsonObject, member, type Path } from "../../../document/json/value.ts";
import { quote } from "../../../text/phrases.ts";
import { publisherOf } from "../../model/identifier.ts";
import { domainProblem, isSameOrBelow, loadOwnerOf } from "../../model/publisher_domain.ts";
import { type Catalog, type EntryCheck, manifestRule } from "../entry_check.ts";
import { termsExample } from "../examples.ts";
import { isClaimable } from "./likely_publisher.ts";
import { readIdentity } from "./trust_identity.ts";

const withIdentity = (identity: string, identifier = "urn:air:example.com:tides"): JsonObject => ({
  identifier,
  trustManifest: { identity },
});

const binding = manifestRule({
  id: "trust-binding",
  severity: "error",
  requirement: "The domain in trustManifest.identity belongs to the identifier's publisher.",
  why: "Otherwise anyone could publish under another company's domain and vouch for the entry with their own keys.",
  spec: "ARD §4.5.1 (MUST)",
  example: () => termsExample(withIdentity("did:web:example.org"), withIdentity("did:web:example.com")),
});

const bindingExact = manifestRule({
  id: "trust-binding-exact",
  severity: "warning",
  requirement: "The domain in trustManifest.identity is the publisher's domain or one below it.",
  why: 'ARD says that the two must "align". Registries may or may not accept a parent or sibling domain.',
  spec: "ARD §4.5.1",
  example: () =>
    termsExample(
      withIdentity("did:web:example.com", "urn:air:labs.example.com:tides"),
      withIdentity("did:web:labs.example.com", "urn:air:labs.example.com:tides"),
    ),
});

const identitySyntax = manifestRule({
  id: "trust-identity",
  blocks: true,
  severity: "warning",
  requirement: "A did:web, SPIFFE or HTTPS identity is well formed for its scheme, and has no user information.",
  why: "Verifiers refuse a malformed identity, or disagree on its domain, so it binds the entry to nobody.",
  spec: "ARD §4.5.1",
  example: () =>
    termsExample(withIdentity("spiffe://example.com:8443/tides"), withIdentity("spiffe://example.com/tides")),
});

const bindingSuffix = manifestRule({
  id: "trust-binding-suffix",
  blocks: true,
  severity: "warning",
  requirement: "The publisher of an entry with a trust identity is not a public suffix, such as co.uk or github.io.",
  why: "Anyone can get a name below a public suffix, so an identity there says nothing about who published the entry.",
  spec: "ARD §4.5.1",
  example: () =>
    termsExample(
      withIdentity("did:web:example.github.io", "urn:air:github.io:tides"),
      withIdentity("did:web:example.github.io", "urn:air:example.github.io:tides"),
    ),
});

const IDENTITY_PATH = ["trustManifest", "identity"];
const USE_OWN_DOMAIN = "use a domain of your own in both the identifier and the identity";

/** That an identity is a publisher's. Many entries may make the same claim. */
interface Claim {
  publisher: string;
  domain: string;
  hasAccountPath?: boolean;
  /** The identity is malformed or of no known scheme, and these are all the hosts that it may be taken for. Such a claim can only fail. */
  readings?: string[];
}

/** Each claim, and the index of the entry that made it. */
interface Claims {
  made: Claim[];
  indexes: number[];
}

export const trustBinding: EntryCheck = {
  rules: [binding, bindingExact, bindingSuffix, identitySyntax],
  looksAt: "a trust identity",
  start(catalog) {
    const claims: Claims = { made: [], indexes: [] };
    const lastClaimOf = new Map<string, Claim>();
    function add(claim: Claim, index: number): void {
      claims.made.push(claim);
      claims.indexes.push(index);
    }
    return {
      visit({ trustManifest, identifier }, index) {
        const identity = member(trustManifest, "identity");
        if (typeof identity !== "string" || identity === "") return false;
        const publisher = typeof identifier === "string" ? publisherOf(identifier)?.toLowerCase() : undefined;
        const known = lastClaimOf.get(identity);
        if (known && known.publisher === publisher) {
          add(known, index);
          return true;
        }
        const { domain, hasAccountPath, apparentDomain, malformed } = readIdentity(identity);
        const hasDomain = publisher !== undefined && publisher !== "" && !domainProblem(publisher);
        if (malformed) {
          catalog.report(index, identitySyntax, {
            path: IDENTITY_PATH,
            message: `the identity ${malformed.problem}, so it is not bound to the publisher`,
            fix: `write it as ${malformed.form}`,
          });
          notCompared("a trust identity is malformed", catalog);
          const { hosts } = malformed;
          if (hasDomain && hosts.length > 0) add({ publisher, domain: hosts[0], readings: hosts }, index);
        } else if (apparentDomain) {
          notCompared("a trust identity is not a did:web, SPIFFE or HTTPS identity", catalog);
          if (hasDomain) add({ publisher, domain: apparentDomain, readings: [apparentDomain] }, index);
        } else if (!domain) notCompared("a trust identity names no domain to compare with its publisher", catalog);
        else if (hasDomain) {
          const claim = { publisher, domain, hasAccountPath };
          lastClaimOf.set(identity, claim);
          add(claim, index);
        } else notCompared("an identifier names no publisher domain to compare with its trust identity", catalog);
        return true;
      },
      finish: () => claims.made.length > 0 ? judgeClaims(claims, catalog) : undefined,
    };
  },
};

function notCompared(reason: string, catalog: Catalog): void {
  for (const rule of [binding, bindingExact, bindingSuffix]) catalog.notVerified(reason, rule);
}

async function judgeClaims({ made, indexes }: Claims, catalog: Catalog): Promise<void> {
  // The public suffix list is large, and most manifests have no identity that needs it.
  const { getPublicSuffix } = await import("tldts");
  const options = { allowPrivateDomains: true };
  const ownerOf = await loadOwnerOf();
  const hosts = new Set([...new Set(made)].flatMap(({ publisher, domain }) => [publisher, domain]));
  const suffixes = new Set([...hosts].filter((host) => getPublicSuffix(host, options) === host));
  for (const [at, index] of indexes.entries()) {
    const { publisher, domain, hasAccountPath, readings } = made[at];
    const isForeign = (host: string): boolean =>
      !isSameOrBelow(host, publisher) && ownerOf(host) !== ownerOf(publisher);
    if (readings) {
      const foreign = readings.find(isForeign);
      if (foreign === undefined) continue;
      catalog.report(index, binding, {
        path: IDENTITY_PATH,
        message: `the identity can be read as ${quote(foreign)}, but the identifier claims the publisher ${
          quote(publisher)
        }`,
        fix: bindingFix(publisher),
      });
      continue;
    }
    if (suffixes.has(publisher)) {
      catalog.report(index, bindingSuffix, {
        path: IDENTITY_PATH,
        message: `the publisher ${quote(publisher)} is a public suffix, so no identity can be bound to it`,
        fix: USE_OWN_DOMAIN,
      });
      for (const rule of [binding, bindingExact]) catalog.notVerified("a publisher is a public suffix", rule);
      if (!isForeign(domain)) continue;
    }
    if (isSameOrBelow(domain, publisher)) continue;
    const isRelated = !isForeign(domain);
    catalog.report(index, isRelated ? bindingExact : binding, {
      path: IDENTITY_PATH,
      message: isRelated
        ? `the identity is for ${quote(domain)}, which is related to the publisher ${quote(publisher)} but not below it`
        : `the identity is for ${quote(domain)}, but the identifier claims the publisher ${quote(publisher)}`,
      fix: bindingFix(publisher, (hasAccountPath && !isRelated) || suffixes.has(domain) ? undefined : domain),
    });
  }
}

/** Either side may give way to the other, but never to a host that many publishers share. */
function bindingFix(publisher: string, domain?: string): string {
  const ways = [
    isClaimable(publisher) && `use an identity under ${publisher}`,
    domain && isClaimable(domain) && `publish the entry as "urn:air:${domain}:…" if that domain is yours`,
  ];
  return ways.filter(Boolean).join(", or ") || USE_OWN_DOMAIN;
}

const evidenceUri = manifestRule({
  id: "trust-uri",
  severity: "warning",
  requirement: "The uri of an attestation and the governanceUri of a trustSchema are absolute URIs.",
  why: "A verifier has to fetch them. The official schema asks for URIs here, though it never applies that part.",
  spec: "ARD §4.5 and Appendix D",
  example: () => {
    const [bad, good] = ["/audit.pdf", "https://example.com/audit.pdf"]
      .map((uri) => ({ trustManifest: { identity: "did:web:example.com", attestations: [{ type: "SOC2", uri }] } }));
    return termsExample(bad, good);
  },
});

export const trustUris: EntryCheck = {
  rules: [evidenceUri],
  looksAt: "a trustManifest",
  start: (catalog) => ({
    visit({ trustManifest }, index) {
      if (!isObject(trustManifest)) return false;
      function check(owner: unknown, key: string, path: Path): void {
        const uri = member(owner, key);
        if (typeof uri !== "string" || uri === "" || isAbsoluteUri(uri)) return;
        const fix = "write the full address, starting with https://";
        catalog.report(index, evidenceUri, {
          path: ["trustManifest", ...path, key],
          message: `${key} is not an absolute URI`,
          fix,
        });
      }
      const { attestations, trustSchema } = trustManifest;
      check(trustSchema, "governanceUri", ["trustSchema"]);
      if (Array.isArray(attestations)) attestations.forEach((each, at) => check(each, "uri", ["attestations", at]));
      return true;
    },
  }),
};
