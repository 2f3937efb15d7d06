import assert from "node:assert/strict";
import { mockHandler } from "../../src/ard/mock/mock.ts";

async function complaintsAbout(path) {
  const lines = [];
  await mockHandler({ log: (line) => lines.push(line) })(new Request(`http://127.0.0.1:9010${path}`));
  return lines.slice(1).join("\n");
}

Deno.test("the mock logs a route that is called at the wrong path", async () => {
  assert.match(await complaintsAbout("/api/search/search"), /warning: .* Use \/search or \/api\/search\./);
  assert.match(await complaintsAbout("//explore/"), /Use \/explore or \/api\/explore\./);
  assert.match(await complaintsAbout("/v1/agents"), /Use \/agents or \/api\/agents\./);
  for (const path of ["/api/agents", "/robots.txt", "/research"]) assert.equal(await complaintsAbout(path), "");
});
