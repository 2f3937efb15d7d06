import type { JsonObject } from "../../../document/json/value.ts";
import type { Rule } from "../../../engine/rule.ts";
import type { Entry } from "../../mock/entry.ts";
import { drawMarker, drawToken } from "../../mock/markers.ts";
import { catalogEntry, catalogFile, homePage, manifestFile, robotsTxt } from "../../mock/site_pieces.ts";
import { BASE_CONTEXT } from "../../model/json_ld.ts";
import { PREDECESSOR, WELL_KNOWN } from "../../model/well_known.ts";
import { KNOWN_ARTIFACTS, UNKNOWN_ARTIFACT } from "./artifacts.ts";
import * as rules from "./rules.ts";
import type { Site } from "./visit.ts";

/** What a manifest and its entries hold besides what ARD requires. */
export interface Form {
  root?: JsonObject;
  terms?: JsonObject;
}

export interface Question {
  rule: Rule;
  /** Where the markers are, as in "it printed no entry from ...". */
  subject: string;
  fix: string;
  isOptional?: boolean;
  /** `form` is one that the program is known to read, so that a site differs from that in one way only. */
  site(origin: string, form: Form): Site;
}

export const VERSIONED: Form = { root: { specVersion: "1.0" } };
export const WITH_BASE_CONTEXT: Form = { terms: { "@context": BASE_CONTEXT } };

const LINKED = "/catalogs/entries.json";
const OWN_PREFIX = { lab: "https://example.com/terms#" };

function markersOf(origin: string, terms?: JsonObject): Entry[] {
  return KNOWN_ARTIFACTS.map(({ type, path }) => drawMarker({ type, url: origin + path, ...terms }));
}

/** Offers the manifest in every common way, so that a fault of discovery does not show as one of reading. */
export function openSite(origin: string, { root, terms }: Form, firstEntries: Entry[] = []): Site {
  const markers = markersOf(origin, terms);
  const entries = [...firstEntries, ...markers];
  const files = {
    "/": homePage({ links: { "ard": origin + WELL_KNOWN, "ai-catalog": origin + PREDECESSOR } }),
    [WELL_KNOWN]: manifestFile(entries, root),
    [PREDECESSOR]: catalogFile(entries, root),
  };
  return { files, markers };
}

/** A site with a manifest at `source` alone, and whatever `leads` there. */
function sourceSite(source: string, leads: (url: string) => Partial<Site>, file = manifestFile): Question["site"] {
  return (origin, { root, terms }) => {
    const markers = markersOf(origin, terms);
    const { files, linkHeader } = leads(origin + source);
    return { files: { ...files, [source]: file(markers, root) }, linkHeader, markers, source };
  };
}

const linkedBy = (rel: string, href: string): Partial<Site> => ({
  files: { "/": homePage({ links: { [rel]: href } }) },
});

function optional(rule: Rule, subject: string, site: Question["site"]): Question {
  return { rule, subject, site, isOptional: true, fix: "treat these entries like those of ard.json" };
}

function nestedSite(origin: string, form: Form): Site {
  const markers = markersOf(origin, form.terms);
  const pointer = { ...catalogEntry(drawMarker().identifier, origin + LINKED), ...form.terms };
  const files = { ...openSite(origin, form, [pointer]).files, [LINKED]: catalogFile(markers) };
  return { files, markers, source: LINKED };
}

const { OPTIONAL_RULES } = rules;
export const ROOT_FIX = 'read "entries", and ignore the other members of the root';
export const CONTEXT_FIX = "apply ARD's base context to every entry first, and then the entry's own";

export const QUESTIONS: Question[] = [
  {
    rule: rules.consumerWellKnown,
    subject: WELL_KNOWN,
    fix: `fetch ${WELL_KNOWN} from the site's origin, and read its entries`,
    site: sourceSite(WELL_KNOWN, () => ({})),
  },
  {
    rule: rules.consumerLink,
    subject: 'the target of <link rel="ard">',
    fix: 'read the page, and fetch the href of its <link rel="ard">, also when the well-known path answers 404',
    site: (origin, form) => sourceSite(`/${drawToken()}/entries.json`, (url) => linkedBy("ard", url))(origin, form),
  },
  {
    rule: rules.consumerContext,
    subject: "a manifest whose entries add a prefix in their own @context",
    fix: CONTEXT_FIX,
    site: (origin, { root }) => openSite(origin, { root, terms: { "@context": OWN_PREFIX } }),
  },
  {
    rule: rules.consumerRootMembers,
    subject: "a manifest with an unknown root member",
    fix: ROOT_FIX,
    site: (origin, { root, terms }) => openSite(origin, { root: { ...root, curatedBy: { team: "lab" } }, terms }),
  },
  {
    rule: rules.consumerUnknownTerms,
    subject: "a manifest whose entries have an unknown term",
    fix: "keep the terms that you do not know, or pass over them",
    site: (origin, { root, terms }) => openSite(origin, { root, terms: { ...terms, serviceTier: "gold" } }),
  },
  {
    rule: rules.consumerUnknownType,
    subject: "a manifest that starts with an entry of an unknown type",
    fix: "list or skip an entry whose type you do not know, and go on",
    site(origin, form) {
      const { type, path } = UNKNOWN_ARTIFACT;
      return openSite(origin, form, [drawMarker({ ...form.terms, type, url: origin + path })]);
    },
  },
  optional(OPTIONAL_RULES.predecessor, PREDECESSOR, sourceSite(PREDECESSOR, () => ({}), catalogFile)),
  optional(
    OPTIONAL_RULES.predecessorLink,
    'the target of <link rel="ai-catalog">',
    sourceSite(LINKED, (url) => linkedBy("ai-catalog", url), catalogFile),
  ),
  optional(
    OPTIONAL_RULES.relativeLink,
    "the target of a relative link",
    sourceSite(LINKED, () => linkedBy("ard", LINKED)),
  ),
  optional(
    OPTIONAL_RULES.linkHeader,
    "the target of a Link header",
    sourceSite(LINKED, (url) => ({ linkHeader: `<${url}>; rel="ard"` })),
  ),
  optional(
    OPTIONAL_RULES.agentmap,
    "the Agentmap of robots.txt",
    sourceSite(LINKED, (url) => ({ files: { "/robots.txt": robotsTxt(url) } })),
  ),
  optional(OPTIONAL_RULES.inPage, "in-page JSON-LD", (origin) => {
    const markers = markersOf(origin);
    return { files: { "/": homePage({ entries: markers }) }, markers };
  }),
  optional(OPTIONAL_RULES.nested, "a nested catalog", nestedSite),
];
