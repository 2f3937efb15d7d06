import assert from "node:assert/strict";
import { mockHandler } from "../../src/ard/mock/mock.ts";

async function logOf(path, body, init = {}) {
  const lines = [];
  const request = new Request(`http://127.0.0.1${path}`, {
    method: body === undefined ? "GET" : "POST",
    headers: { "content-type": "application/json; charset=utf-8" },
    body: typeof body === "object" ? JSON.stringify(body) : body,
    ...init,
  });
  await (await mockHandler({ log: (line) => lines.push(line) })(request)).text();
  return lines.slice(1).join("\n");
}

const query = { text: "tides" };

Deno.test("the mock has no complaint about a legal request", async () => {
  const full = { query: { ...query, filter: { tags: ["a"], type: "b" }, "@context": {} }, federation: "none" };
  assert.equal(await logOf("/search", { ...full, pageSize: 100 }), "");
  assert.equal(await logOf("/api/explore", { resultType: { facets: [{ field: "type", limit: 2, minCount: 0 }] } }), "");
  assert.equal(await logOf("/agents?pageSize=100&orderBy=type&api_key=hunter2"), "");
  assert.equal(await logOf("/search", undefined, { method: "OPTIONS" }), "");
});

Deno.test("the mock logs what is wrong with a request, and what to send instead", async () => {
  const cases = [
    ["/search", { query, filter: {} }, /^ {2}warning: filter is not .* query\.filter\.$/],
    ["/search", { query, page_size: 5 }, /warning: page_size .* Write "pageSize"/],
    ["/search", { query: { ...query, pageToken: "a" } }, /warning: query\.pageToken .* root/],
    ["/search", { query, pageSize: 101 }, /warning: pageSize is over 100/],
    ["/search", { query, federation: "all" }, /warning: federation/],
    ["/search", { query: { ...query, filter: { tags: 1 } } }, /warning: query\.filter\.tags/],
    ["/search?pageToken=a", { query }, /warning: .* in the body/],
    ["/search", { query: "tides" }, /error: query/],
    ["/search", { query: {} }, /error: .*text/],
    ["/search", "text=tides", /error: the body is not JSON/],
    ["/search", undefined, /error: \/search is called with GET/],
    ["/explore", { resultType: { facets: [{ name: "type" }] } }, /error: .*field[^]*warning: .*\[0\]\.name/],
    ["/agents?page_size=5", undefined, /warning: .* Write "pageSize"/],
    ["/agents?pageSize=0", undefined, /warning: pageSize is not an integer/],
  ];
  for (const [path, body, expected] of cases) assert.match(await logOf(path, body), expected);
  assert.match(await logOf("/search", { query }, { headers: {} }), /warning: the body is not labelled as JSON/);
});
