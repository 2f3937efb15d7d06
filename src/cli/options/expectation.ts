import { DEEPEST_CATALOG } from "../../ard/manifest/checks/nesting.ts";
import { entriesOf } from "../../ard/manifest/checks/root.ts";
import { isCatalogType } from "../../ard/model/media_type.ts";
import { resemblesManifest } from "../../ard/publisher/answer.ts";
import { Discovery, isPredecessor } from "../../ard/publisher/discovery.ts";
import { liveSite } from "../../ard/publisher/site.ts";
import { parseJson } from "../../document/json/parse_text.ts";
import { isObject, type JsonObject } from "../../document/json/value.ts";
import { attempt, IoFailure } from "../../io/failure.ts";
import { type ClientSettings, HttpClient, isSuccess } from "../../io/http/client.ts";
import { statusInWords } from "../../io/http/status.ts";
import { looksLikeUrl, withoutSecrets } from "../../io/http/url.ts";
import { type Bytes, lossyText } from "../../io/streams.ts";
import { parseAddress } from "./http_settings.ts";
import { UsageError } from "../usage/command.ts";
import { flagFile } from "../input/user_files.ts";

/** A document that --expect leads to, and its entries, those of inline catalogs included. */
interface Expectation {
  name: string;
  bytes: Bytes;
  entries: JsonObject[];
}

interface Expected {
  documents: Expectation[];
  entries: JsonObject[];
}

/** A file is read at once. An address is fetched with each target's settings, so that it is recorded and replayed. */
export async function expectationReader(written: string): Promise<(http: ClientSettings) => Promise<Expected>> {
  if (looksLikeUrl(written)) {
    const url = parseAddress(written);
    return async (http) => merged(await expectationsAt(url, http));
  }
  const local = merged([await expectationIn(written, await flagFile("expect", written))]);
  return () => Promise.resolve(local);
}

/** Where several documents have an entry, the first one's counts. */
function merged(documents: Expectation[]): Expected {
  const all = documents.flatMap(({ entries }) => entries);
  const copies = Map.groupBy(all, ({ identifier, version }) => JSON.stringify([identifier, version]));
  return { documents, entries: [...copies.values()].map(([first]) => first) };
}

/** `url` is a manifest's address or a site's origin. */
async function expectationsAt(url: URL, http: ClientSettings): Promise<Expectation[]> {
  const name = withoutSecrets(url).href;
  // The user's headers are for the registry, so the manifest's site gets none.
  const client = new HttpClient({ ...http, headers: [] }, url);
  const reply = await attempt(client.send({ url }));
  if (reply instanceof IoFailure) throw new UsageError(`--expect: cannot fetch ${name}: ${reply.message}.`);
  const text = lossyText(reply.body);
  const isManifest = isSuccess(reply) && /^\s*\{/.test(text) && resemblesManifest(text);
  if (url.pathname === "/" && !isManifest) return publishedAt(url, client);
  if (!isSuccess(reply)) throw new UsageError(`--expect: ${name} answered ${statusInWords(reply.status)}.`);
  return [await expectationIn(name, reply.body)];
}

async function publishedAt(url: URL, client: HttpClient): Promise<Expectation[]> {
  const lookups = await new Discovery(liveSite(url, client)).run();
  const refusal = (cause: string): UsageError =>
    new UsageError(`--expect: ${cause}. "ard-check publisher ${url.origin}" says more.`);
  // The predecessor's sources count only where the site has no others, since they are often left to go stale.
  const isCurrent = lookups.some((lookup) => lookup.reply && !isPredecessor(lookup));
  const sources = lookups.filter((lookup) => !isCurrent || !isPredecessor(lookup));
  const unread = sources.find(({ isAdvertised, reply }) => isAdvertised && !reply);
  if (unread) throw refusal(`the site's ${unread.source} cannot be read (${unread.answer})`);
  const found = new Map<string, Expectation>();
  for (const { reply, inPage } of sources) {
    if (!reply) continue;
    const name = withoutSecrets(reply.url).href;
    const nodes = inPage?.flatMap(({ nodes }) => nodes.map(({ entry }) => entry));
    const inMarkup = nodes && { name, bytes: reply.body, entries: withInlineEntries(nodes, name) };
    found.set(name, inMarkup ?? await expectationIn(name, reply.body));
  }
  if (found.size === 0) throw refusal(`${url.origin} publishes no manifest (${lookups[0].answer})`);
  return [...found.values()];
}

async function expectationIn(name: string, bytes: Bytes): Promise<Expectation> {
  const json = await parseJson(bytes);
  if (json.problem) throw faultIn(name, json.problem.message);
  const entries = entriesOf(json.value);
  if (!entries?.length) throw faultIn(name, 'there is no "entries" array with an entry in it');
  return { name, bytes, entries: withInlineEntries(entries, name) };
}

function withInlineEntries(entries: readonly unknown[], name: string, within = "", depth = 0): JsonObject[] {
  return entries.flatMap((entry, index) => {
    if (!isObject(entry) || typeof entry.identifier !== "string") {
      throw faultIn(name, `entry ${index} (counting from 0)${within} has no identifier`);
    }
    const inline = isCatalogType(entry.type) ? entriesOf(entry.data) : undefined;
    if (!inline) return [entry];
    if (depth >= DEEPEST_CATALOG) throw faultIn(name, `catalogs are nested more than ${DEEPEST_CATALOG} deep`);
    return [entry, ...withInlineEntries(inline, name, ` of the catalog in entry ${index}${within}`, depth + 1)];
  });
}

function faultIn(name: string, cause: string): UsageError {
  return new UsageError(`--expect: in ${name}, ${cause}. "ard-check manifest" says what to change.`);
}
