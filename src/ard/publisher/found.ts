import type { Recorder } from "../../engine/recorder.ts";
import { fingerprint } from "../../io/digest.ts";
import { parseJson } from "../../document/json/parse_text.ts";
import { type CheckedManifest, checkManifest } from "../manifest/check_manifest.ts";
import type { Revision } from "../model/revision.ts";
import { WELL_KNOWN } from "../model/well_known.ts";
import { checkCors } from "./cors.ts";
import { isPredecessor, type Lookup } from "./discovery.ts";
import { checkInPage } from "./in_page.ts";
import { pageText } from "../model/page_text.ts";
import { publisherCopies, publisherPageContext } from "./rules.ts";
import { checkMediaType, SERVING_RULES } from "./serving.ts";
import type { Site } from "./site.ts";

/** Validates every manifest that was found, and identical copies once. */
export async function checkFound(
  found: Lookup[],
  site: Site,
  recorder: Recorder,
  revision?: Revision,
): Promise<CheckedManifest[]> {
  const manifests: CheckedManifest[] = [];
  const contents = new Set<string>();
  let isCurrentGood = false;
  recorder.notOffered("no predecessor copy stands beside ard.json", publisherCopies);
  recorder.notOffered("the entries are in a page", ...SERVING_RULES);
  recorder.notOffered("no entry is in a page", publisherPageContext);
  const addresses = new Set<string>();
  for (const lookup of found) {
    const reply = lookup.reply!;
    const document = site.sourceOf(reply);
    if (lookup.inPage) {
      recorder.inputs.push(await fingerprint(document));
      const page = { source: document, text: pageText(reply) };
      for (const script of lookup.inPage) manifests.push(await checkInPage(script, page, recorder, revision));
      continue;
    }
    const isBesideCurrent = isPredecessor(lookup) && found[0].source === WELL_KNOWN;
    if (isBesideCurrent) recorder.ran(publisherCopies);
    if (addresses.has(document.name)) continue;
    addresses.add(document.name);
    if (site.isLive) checkMediaType(reply, lookup.visit!, recorder);
    // With a single address there is nothing to compare, and a large manifest is parsed once.
    const content = found.some((other) => !other.inPage && other.reply!.url.href !== reply.url.href)
      ? await contentOf(reply.body)
      : "";
    if (contents.has(content)) continue;
    contents.add(content);

    if (isBesideCurrent) {
      const message = `this predecessor copy differs from ${WELL_KNOWN}`;
      recorder.report(publisherCopies, {
        document: document.name,
        message,
        fix: "serve the same file at both paths, or redirect this one to ard.json",
      });
    }
    const errors = isBesideCurrent && isCurrentGood ? "advisory" : undefined;
    const isAiCatalog = await isOfferedAsAiCatalog(lookup, content, found);
    manifests.push(await checkManifest({ ...document, isAiCatalog }, recorder.within({ errors }), revision));
    if (lookup.source === WELL_KNOWN) isCurrentGood = !recorder.hasError;
  }
  if (site.isLive) await checkCors(found.flatMap(({ visit }) => visit ?? []), site, recorder);
  return manifests;
}

/** Copies are validated once, so this one also answers for those under AI Catalog's name. */
async function isOfferedAsAiCatalog({ reply }: Lookup, content: string, found: Lookup[]): Promise<boolean> {
  for (const { reply: other } of found.filter(isPredecessor)) {
    if (other!.url.href === reply!.url.href || await contentOf(other!.body) === content) return true;
  }
  return false;
}

/** The same for two copies that differ only in layout. */
async function contentOf(bytes: Uint8Array): Promise<string> {
  const json = await parseJson(bytes);
  return json.problem ? json.text : JSON.stringify(json.value);
}
