import { credentialsIn } from "../../../io/credentials.ts";
import { meansOwnMachine, parseUrl } from "../../../io/http/url.ts";
import { isAbsoluteUri } from "../../../document/json/formats.ts";
import type { JsonObject } from "../../../document/json/value.ts";
import { quote } from "../../../text/phrases.ts";
import { hostIn } from "../../model/host.ts";
import { publisherOf } from "../../model/identifier.ts";
import { isRegistryType, REGISTRY_TYPE } from "../../model/media_type.ts";
import type { Complaint } from "../../../document/document.ts";
import { type EntryCheck, manifestRule } from "../entry_check.ts";
import { termsExample } from "../examples.ts";
import { isClaimable } from "./likely_publisher.ts";

const urlAbsolute = manifestRule({
  id: "url-absolute",
  severity: "error",
  requirement: "A url is an absolute URI.",
  why: "Entries are copied into registries, where there is no base to resolve a relative address against.",
  spec: "ARD §4.3 (MUST)",
  example: () => termsExample({ url: "/tides.json" }, { url: "https://example.com/tides.json" }),
});

const urlPublic = manifestRule({
  id: "url-public",
  severity: "warning",
  requirement: "A web url uses HTTPS, and names a host that consumers can reach.",
  why: "Over plain HTTP the artifact can be replaced on its way, and a loopback host is each consumer's own machine.",
  spec: "ARD §4.3",
  example: () => termsExample({ url: "http://example.com/tides.json" }, { url: "https://example.com/tides.json" }),
});

const urlCredential = manifestRule({
  id: "url-credential",
  severity: "warning",
  requirement: "A url holds no password, token or signature.",
  why: "A manifest is public, and registries copy its entries, so anyone can read and use what a url holds.",
  spec: "ARD §4.3",
  example: () =>
    termsExample({ url: "https://example.com/tides.json?token=abcd1234" }, { url: "https://example.com/tides.json" }),
});

const registryBase = manifestRule({
  id: "url-registry-base",
  severity: "warning",
  requirement: "The url of a registry is its base URL, which does not end in /search.",
  why: "Clients append /search to it, and so would ask for /search/search.",
  spec: "ARD §4.3 and §5.3",
  example: () =>
    termsExample(
      { type: REGISTRY_TYPE, url: "https://example.com/api/search" },
      { type: REGISTRY_TYPE, url: "https://example.com/api" },
    ),
});

const PATH = ["url"];
const SCHEME = [0, "http".length] as const;
const LONGEST_MENDED = 10_000;
// Spares the URL parser for the usual case: HTTPS and a plain name that does not end in localhost.
const PLAINLY_PUBLIC = /^https:\/\/[a-z0-9.-]+\.[a-z]{2,8}(?:\/|$)/;
const BIND_ADDRESSES = ["0.0.0.0", "[::]"];

export const url: EntryCheck = {
  rules: [urlAbsolute, urlPublic, urlCredential, registryBase],
  looksAt: "a url",
  explainsTerms: ["url"],
  start: (catalog) => ({
    visit(entry, index) {
      const { url } = entry;
      if (typeof url !== "string" || (url === "" && entry.data !== undefined)) return false;
      const published = publishedCredential(url);
      if (published) catalog.report(index, urlCredential, published);
      if (!isAbsoluteUri(url)) {
        catalog.report(index, urlAbsolute, notAbsolute(url, entry));
        return true;
      }
      const unreachable = PLAINLY_PUBLIC.test(url) ? undefined : notPublic(url);
      if (unreachable) catalog.report(index, urlPublic, unreachable);
      const route = url.includes("/search") && isRegistryType(entry.type) ? notBase(url) : undefined;
      if (route) catalog.report(index, registryBase, route);
      return true;
    },
  }),
};

function notAbsolute(url: string, { identifier }: JsonObject): Complaint {
  const fault = (complaint: string, better?: string): Complaint => {
    const fix = better && isAbsoluteUri(better) ? `"${better}"` : "write the full address, starting with https://";
    return { path: PATH, message: `url ${complaint}`, fix };
  };
  if (url.trim() === "") return fault("is empty");
  if (isAbsoluteUri(url.trim())) {
    return { ...fault("begins or ends with white space", url.trim()), replacement: url.trim() };
  }
  if (url.length > LONGEST_MENDED) return fault("is not an absolute URI");
  if (/[{}]/.test(url)) {
    return { ...fault("holds a template placeholder"), fix: "fill it in: a URI cannot hold { or }" };
  }
  if (!/^[a-z][a-z0-9+.-]*:/i.test(url)) {
    const publisher = typeof identifier === "string" ? publisherOf(identifier)?.toLowerCase() : undefined;
    const site = publisher && isClaimable(publisher) ? `https://${publisher}` : undefined;
    const withScheme = /^[\w-]+(\.[\w-]+)+\//.test(url) ? `//${url}` : url;
    const resolved = withScheme.startsWith("//") ? parseUrl(`https:${withScheme}`) : parseUrl(url, site);
    return fault("is relative, but must be an absolute URI", resolved?.href);
  }
  const stray = /[^\w.~:/?#@!$&'()*+,;=%[\]-]|%(?![0-9A-Fa-f]{2})/u.exec(url) ?? /[[\]]/.exec(url);
  if (!stray) return fault("is not a valid URI");
  const encoded = parseUrl(url)?.href.replace(/[|^`[\]]|%(?![0-9A-Fa-f]{2})/g, encodeURIComponent);
  const complaint = `has ${stray[0] === " " ? "a space" : quote(stray[0])}, which a URI must percent-encode`;
  return { ...fault(complaint, encoded), span: [stray.index, stray.index + stray[0].length] };
}

function publishedCredential(url: string): Complaint | undefined {
  const [credential] = credentialsIn(url);
  if (!credential || /^data:/i.test(url)) return undefined;
  const { parameter, start } = credential;
  const holder = parameter ? `its parameter ${quote(parameter)}` : "the user information before its host";
  return {
    path: PATH,
    span: parameter ? [start, start + parameter.length] : undefined,
    message: `url publishes a credential in ${holder}`,
    // The url is whole, so that reports can mask it in an excerpt that is cut short.
    fix: `replace "${url}" with an address that needs none, and revoke the credential if it has been served`,
  };
}

function notPublic(url: string): Complaint | undefined {
  if (!/^https?:/i.test(url)) return;
  const authority = /^https?:\/\/([^/?#]+)/i.exec(url)?.[1];
  const host = authority && hostIn(authority);
  const fix = "write the public HTTPS address of the artifact";
  if (!authority || !host) return { path: PATH, message: "url names no usable host", fix };
  if (meansOwnMachine(host) || BIND_ADDRESSES.includes(host)) {
    return { path: PATH, message: "url points at the consumer's own machine", fix };
  }
  if (/^http:/i.test(url)) {
    const rest = url.slice("http://".length + authority.length);
    const fix = `"https://${authority.replace(/:80$/, "")}${rest}"`;
    return { path: PATH, span: SCHEME, message: "url uses plain HTTP", fix };
  }
}

function notBase(url: string): Complaint | undefined {
  const [, base, route, query] = /^(https?:\/\/[^/?#][^?#]*?)(\/search\/?)([?#].*)?$/i.exec(url) ?? [];
  if (!route) return undefined;
  return {
    path: PATH,
    span: [base.length, base.length + route.length],
    message: "a registry's url ends in /search, but clients append /search to it, so it must be the base URL",
    fix: `"${base}${query ?? ""}"`,
  };
}
