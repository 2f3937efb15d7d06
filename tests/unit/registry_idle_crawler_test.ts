import assert from "node:assert/strict";
import { mockHandler } from "../../src/ard/mock/mock.ts";
import { assessRegistry } from "../../src/ard/registry/target.ts";
import { judge } from "../../src/engine/verdict.ts";
import { uncheckedInWords } from "../../src/report/wording.ts";
import { ruleIds } from "../support/cli.ts";
import { clientFor, serve } from "../support/http.ts";

Deno.test("a crawler that ingests nothing does not make the report deny the checks that ran", async () => {
  await using server = await serve(mockHandler());
  const options = { ingest: "true {site}", pause: async () => {} };
  const result = judge(await assessRegistry(new URL(server.url), clientFor(server.url), options));
  assert.deepEqual(ruleIds(result), ["ingest-runs"]);
  assert.match(uncheckedInWords(result), /^\d+ checks not verified$/);
});
