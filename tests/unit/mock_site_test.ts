import assert from "node:assert/strict";
import { loadManifests } from "../../src/ard/mock/load.ts";
import { EXAMPLE_ENTRIES, mockHandler } from "../../src/ard/mock/mock.ts";
import { homePage } from "../../src/ard/mock/site_pieces.ts";
import { BASE_CONTEXT } from "../../src/ard/model/json_ld.ts";
import { readPage } from "../../src/ard/publisher/html_links.ts";
import { folder } from "../support/cli.ts";
import { entry } from "../support/manifest.ts";

const ORIGIN = "http://127.0.0.1:9010";
const MANIFEST = `${ORIGIN}/.well-known/ard.json`;
const CATALOG = `${ORIGIN}/.well-known/ai-catalog.json`;

const get = (url, options) => mockHandler(options)(new Request(new URL(url, ORIGIN)));
const getJson = async (url, options) => (await get(url, options)).json();
const scriptsOf = (html) => readPage(html).scripts.map((range) => JSON.parse(html.slice(...range)));
const named = (name) => entry({ identifier: `urn:air:example.com:tools:${name}` });

async function loaded(...manifests) {
  using files = folder(Object.fromEntries(manifests.map((each, at) => [`${at}.json`, JSON.stringify(each)])));
  const result = await loadManifests(manifests.map((_, at) => files.file(`${at}.json`)));
  assert.deepEqual(result.refused, []);
  return result;
}

Deno.test("the home page and robots.txt lead to the manifest, and the page repeats entries", async () => {
  const html = await (await get("/")).text();
  assert.deepEqual(readPage(html).links, [{ rel: ["ard"], href: MANIFEST, isInHead: true }]);
  const [first, second] = (await getJson(MANIFEST)).entries;
  assert.deepEqual(scriptsOf(html), [
    { ...first, "@context": [BASE_CONTEXT, first["@context"]] },
    { ...second, "@context": BASE_CONTEXT },
  ]);
  assert.ok((await (await get("/robots.txt")).text()).includes(`\nAgentmap: ${MANIFEST}\n`));
});

Deno.test("markup in an entry or an address stays text in the page", () => {
  const [href, description] = ['/a?b="c"&amp;d', "</script><!-- <script>"];
  const { text } = homePage({ links: { ard: href }, entries: [{ description }] });
  assert.deepEqual([readPage(text).links[0].href, scriptsOf(text)[0].description], [href, description]);
});

Deno.test("both catalogs meet the demands of crawlers, and the nested one has an entry of its own", async () => {
  const response = await get(CATALOG);
  const type = "application/ai-catalog+json";
  assert.equal(response.headers.get("content-type"), type);
  const catalog = await response.json();
  assert.deepEqual(Object.keys(catalog), ["specVersion", "host", "entries"]);
  const nested = await getJson(catalog.entries.find((each) => each.type === type).url);
  assert.deepEqual([catalog.specVersion, nested.specVersion], ["1.0", "1.0"]);
  const identifiers = [...catalog.entries, ...nested.entries].map(({ identifier }) => identifier);
  assert.equal(new Set(identifiers).size, EXAMPLE_ENTRIES.length + 3);
  assert.equal((await get(nested.entries[0].url)).status, 200);
});

Deno.test("--manifest keeps root members, and only ai-catalog.json gains a specVersion", async () => {
  const root = { host: { displayName: "Harbour" }, season: ["winter"] };
  const options = await loaded({ ...root, entries: [named("a")] });
  const { entries, ...served } = await getJson(MANIFEST, options);
  assert.deepEqual([served, entries.length], [root, 2]);
  assert.deepEqual(await getJson(CATALOG, options), { specVersion: "1.0", ...root, entries });
  const versioned = await loaded({ specVersion: "0.9", entries: [named("a")] });
  assert.equal((await getJson(CATALOG, versioned)).specVersion, "0.9");
});

Deno.test("of several manifests the first value stands, and what is left out is named", async () => {
  const { root, leftOut } = await loaded(
    { season: "winter", port: 1, entries: [named("a")] },
    { season: "summer", port: 1, berth: 2, signature: {}, entries: [named("b")] },
  );
  assert.deepEqual(root, { season: "winter", port: 1, berth: 2 });
  assert.deepEqual(leftOut.map((sentence) => /1\.json: "(\w+)"/.exec(sentence)[1]), ["season", "signature"]);
});

Deno.test("a signed manifest gains no entry", async () => {
  const [root, entries] = [{ signature: {} }, [named("a")]];
  assert.deepEqual(await getJson(MANIFEST, { root, entries }), { ...root, entries });
});
