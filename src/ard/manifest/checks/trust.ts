import { parseUrl } from "../../../io/http/url.ts";
import { isAbsoluteUri } from "../../../io/json/formats.ts";
import { isObject, type JsonObject, member, type Path } from "../../../io/json/value.ts";
import { quote } from "../../../text/words.ts";
import { publisherOf } from "../../identifier.ts";
import { domainProblem, isSameOrBelow } from "../../publisher_domain.ts";
import { type Catalog, type EntryCheck, manifestRule } from "../entry_check.ts";
import { termsExample } from "../examples.ts";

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

interface Claim {
  index: number;
  publisher: string;
  domain: string;
}

export const trustBinding: EntryCheck = {
  rules: [binding, bindingExact],
  looksAt: "a trust identity",
  start(catalog) {
    const strays: Claim[] = [];
    return {
      visit({ trustManifest, identifier }, index) {
        const identity = member(trustManifest, "identity");
        if (typeof identity !== "string" || identity === "") return false;
        const publisher = typeof identifier === "string" ? publisherOf(identifier)?.toLowerCase() : undefined;
        const domain = domainIn(identity);
        if (!domain) catalog.notVerified("a trust identity names no domain to compare with its publisher", binding);
        else if (publisher && isSameOrBelow(domain, publisher)) return true;
        else if (publisher && !domainProblem(publisher)) strays.push({ index, publisher, domain });
        else catalog.notVerified("an identifier names no publisher domain to compare with its trust identity", binding);
        return true;
      },
      finish: () => strays.length > 0 ? reportStrays(strays, catalog) : undefined,
    };
  },
};

// What the URL parser, which is slow, would give back unchanged.
const PLAIN_HOST = /^[a-z0-9.-]+\.[a-z]+$/;

function domainIn(identity: string): string | undefined {
  const [, did, authority] = /^\s*(?:did:web:([^:]*)|(?:spiffe|https?):\/\/([^/?#]*))/i.exec(identity) ?? [];
  // A DID writes the colon before a port as %3A.
  const host = did?.replace(/%3A/i, ":") ?? authority ?? "";
  return PLAIN_HOST.test(host) ? host : parseUrl(`https://${host}`)?.hostname.replace(/\.$/, "");
}

async function reportStrays(strays: Claim[], catalog: Catalog): Promise<void> {
  // The public suffix list is large, and most manifests never need it.
  const { getDomain } = await import("tldts");
  const ownerOf = (host: string): string => getDomain(host, { allowPrivateDomains: true }) ?? host;
  for (const { index, publisher, domain } of strays) {
    const isRelated = ownerOf(domain) === ownerOf(publisher);
    catalog.report(index, isRelated ? bindingExact : binding, {
      path: ["trustManifest", "identity"],
      message: isRelated
        ? `the identity is for ${quote(domain)}, which is related to the publisher ${quote(publisher)} but not below it`
        : `the identity is for ${quote(domain)}, but the identifier claims the publisher ${quote(publisher)}`,
      fix: `use an identity under ${publisher}, or publish the entry as "urn:air:${domain}:…"`,
    });
  }
}

const signature = manifestRule({
  id: "trust-signature",
  severity: "note",
  requirement: "A trustManifest's signature is verified. ard-check cannot do that, and reports it as not verified.",
  why: "ARD fixes no signing scheme; the framework named in trustSchema does.",
  spec: "ARD §4.5.2",
  example: () => {
    const identity = "did:web:example.com";
    return termsExample({ trustManifest: { identity, signature: "c2lnbmVk" } }, { trustManifest: { identity } });
  },
});

export const trustSignature: EntryCheck = {
  rules: [signature],
  looksAt: "a signature",
  start: (catalog) => ({
    visit({ trustManifest }) {
      if (member(trustManifest, "signature") === undefined) return false;
      catalog.notVerified("signatures were not checked, because ARD fixes no signing scheme", signature);
      return true;
    },
  }),
};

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
