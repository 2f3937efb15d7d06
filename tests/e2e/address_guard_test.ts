import assert from "node:assert/strict";
import { cli } from "../support/cli.ts";
import { serve } from "../support/http.ts";
import { manifestOf } from "../support/manifest.ts";

Deno.test("HTTP_PROXY gets a request under its name, unless NO_PROXY exempts that name", async () => {
  await using proxy = await serve(() => Response.json(manifestOf({})));
  await using server = await serve(() => Response.json(manifestOf({})));
  const url = `http://site.localhost:${new URL(server.url).port}/ard.json`;
  for (const NO_PROXY of ["calhost", "other.test, .localhost"]) {
    const env = { HTTP_PROXY: proxy.url, NO_PROXY, no_proxy: NO_PROXY };
    assert.equal((await cli(["manifest", url], { env })).code, 0);
  }
  for (const { requests } of [proxy, server]) assert.deepEqual(requests.map((request) => request.url.href), [url]);
});
