import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { FAULTS } from "../../src/ard/mock/faults/all.ts";
import { mockHandler } from "../../src/ard/mock/mock.ts";
import { cli, findProgram, folder } from "../support/cli.ts";
import { serve } from "../support/http.ts";

const CHROMIUM = findProgram("chromium");
const HOSTILE = `</pre><script>document.title="owned"</script><img src=x><a href="//example.com">\u202e${
  "w".repeat(200)
}`;

const entry = (name, changes) => ({
  identifier: `urn:air:example.com:${name}`,
  displayName: `Service ${name}`,
  type: "application/mcp-server-card+json",
  url: `https://example.com/${name}.json`,
  representativeQueries: ["one question", "another question"],
  ...changes,
});
const misnamed = (name) => entry(name, { identifier: `urn:ai:example.com:${name}` });
const manifest = (...entries) => JSON.stringify({ entries }, null, 2);

const SWEPT = Array.from({ length: 70 }, (_, index) => `site-${index}.json`);
const FILES = {
  "one.json": manifest(entry("fine", { representativeQueries: undefined }), ...[..."abcdefghijkl"].map(misnamed)),
  "<i>.json": manifest(entry("a", { displayName: HOSTILE, description: HOSTILE, type: HOSTILE, url: HOSTILE })),
  ...Object.fromEntries(SWEPT.map((file, index) => [file, manifest((index % 2 ? misnamed : entry)("a"))])),
};

const pagesIn = (pdf) => new TextDecoder("latin1").decode(pdf).match(/\/Type \/Page\b/g).length;
const unfoldAll = (page) => page.evaluate(`document.querySelectorAll("details").forEach((each) => each.open = true)`);

async function assertFitsPhone(page) {
  await unfoldAll(page);
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 360);
}

async function assertLinksLeadWithin(page) {
  const astray = await page.evaluate(`[...document.links].map((link) => link.getAttribute("href"))
    .filter((href) => href[0] !== "#" || !document.getElementById(href.slice(1)))`);
  assert.deepEqual(astray, []);
}

Deno.test("the html report in Chromium", { ignore: !CHROMIUM }, async ({ step }) => {
  const { chromium } = await import("playwright-core");
  using work = folder(FILES);
  await using browser = await chromium.launch({ executablePath: CHROMIUM, args: ["--disable-quic"] });
  let reports = 0;
  async function open(...args) {
    const file = work.file(`report-${reports++}.html`);
    await cli([...args, "--output", file], { cwd: work.path, env: { SOURCE_DATE_EPOCH: "86400" } });
    const page = await browser.newPage({ viewport: { width: 360, height: 800 } });
    await page.goto(pathToFileURL(file).href);
    return page;
  }

  await step("one target: the result first, entries by name, folding by keyboard, faults in print", async () => {
    const page = await open("manifest", "one.json");
    assert.match(await page.title(), /^one\.json: Does not conform/);
    assert.match(await page.innerText("header"), /12 errors[^]*2 January 1970[^]*Against\s+ARD[^]*Not verified\s+\d/);
    assert.match(await page.innerText("#offered"), /Service a\b[^]*MCP server\s+✕\s*Has errors/);
    assert.match(await page.innerText("#faults"), /Must fix[^]*Service a, Service b[^]*What to do[^]*Should fix/);
    await assertLinksLeadWithin(page);

    const fault = page.locator(".fault").first();
    for (const [summary, hidden] of [["and 6 more", "Service l"], ["Technical evidence", "identifier-urn"]]) {
      const content = fault.getByText(hidden, { exact: true }).first();
      assert.equal(await content.isVisible(), false);
      await fault.getByText(summary).focus();
      await page.keyboard.press("Enter");
      assert.equal(await content.isVisible(), true);
    }
    await assertFitsPhone(page);
    assert.match(await page.innerText("#statement"), /encoded in UTF-8\.\s+json-encoding\s+\S.*\s+✓\s*Passed/);
    assert.doesNotMatch(await page.innerText("body"), /\/entries\/\d/);

    const isDark = async (media) => {
      await page.emulateMedia(media);
      return Number((await page.evaluate("getComputedStyle(document.body).backgroundColor")).match(/\d+/)[0]) < 128;
    };
    assert.equal(await isDark({ colorScheme: "light" }), false);
    assert.equal(await isDark({ colorScheme: "dark" }), true);
    assert.equal(await isDark({ media: "print" }), false);
    assert.equal(await fault.isVisible(), true);
  });

  await step("a target's text stays text", async () => {
    const page = await open("manifest", "<i>.json");
    await assertFitsPhone(page);
    await assertLinksLeadWithin(page);
    assert.equal(await page.locator("script, img, i").count(), 0);
    assert.match(await page.innerText("#offered"), /<script>.*\\u202e/);
    assert.match(await page.getAttribute("meta[http-equiv]", "content"), /^default-src 'none'/);
  });

  await step("a pass that rests on ignored errors or on chosen checks says so", async () => {
    const ignoring = await open("manifest", "one.json", "--ignore", "identifier-urn");
    assert.match(
      await ignoring.innerText(".conclusion"),
      /Does not conform\s+0 errors.*12 errors ignored.*passes because its errors are ignored/,
    );
    const narrowed = await open("manifest", "one.json", "--only", "json-syntax");
    assert.match(await narrowed.innerText(".conclusion"), /Not fully verified[^]*Only json-syntax was checked/);
  });

  await step("a sweep: charts, links there and back, and a summary of a few pages", async () => {
    const page = await open("manifest", ...SWEPT);
    assert.match(await page.title(), /^35 of 70 manifests conform/);
    assert.match(await page.innerText("#outcomes"), /Conforms\s+35 of 70\s+✕\s*Does not conform\s+35 of 70/);
    assert.match(await page.innerText("#commonest"), /identifier-urn\s+35 of 70/);
    assert.ok(pagesIn(await page.pdf({ format: "A4" })) <= 4);
    await assertLinksLeadWithin(page);
    await page.getByRole("link", { name: "site-42.json" }).press("Enter");
    assert.equal(await page.innerText(":target > h2"), "site-42.json");
    await page.click(":target > .back");
    assert.equal(await page.innerText(":target"), "site-42.json");
    await assertFitsPhone(page);
  });

  await step("a registry: recall, latency and folded exchanges", async () => {
    await using registry = await serve(mockHandler({ faults: [FAULTS.get("ignore-filter").layer] }));
    const page = await open("registry", registry.url);
    assert.match(await page.innerText("#recall"), /their own name found 100% of them/);
    assert.match(await page.innerText("#latency"), /Searching[^]*\d seconds/);
    const exchange = page.locator("#record").getByText("/agents → 200").first();
    assert.equal(await exchange.isVisible(), false);
    await page.getByText(/^\d+ requests and their answers$/).click();
    assert.equal(await exchange.isVisible(), true);
    await assertFitsPhone(page);
  });
});
