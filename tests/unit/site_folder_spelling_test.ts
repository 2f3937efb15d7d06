import assert from "node:assert/strict";
import { SiteFolder } from "../../src/io/site_folder.ts";

const site = new SiteFolder("public", new URL("https://example.com/~ana/café"));
const at = (path) => new URL(path, "https://example.com");

Deno.test("an address is in a site folder however its base is percent-encoded", () => {
  for (const base of ["/~ana/caf%C3%A9", "/~ana/caf%c3%a9", "/%7Eana/café"]) {
    assert.ok(site.holds(at(base)) && site.holds(at(`${base}/a%20b/c.md`)), base);
    assert.deepEqual([base, `${base}/a%20b/c.md`].map((path) => site.pathOf(at(path))), ["/", "/a%20b/c.md"]);
  }
});

Deno.test("an address beside a site folder's base is not in it", () => {
  for (const path of ["/~ana", "/~ana/cafés/a", "/~ana%2Fcafé/a", "/~Ana/café/a", "//example.org/~ana/café/a"]) {
    assert.equal(site.holds(at(path)), false, path);
  }
});
