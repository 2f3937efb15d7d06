import assert from "node:assert/strict";
import reportSchema from "../../schemas/report.schema.json" with { type: "json" };
import { SchemaExplainer } from "../../src/document/json/schema.ts";
import { cli, cliJson, ruleIds, statusOf } from "../support/cli.ts";
import { freePort, never, site } from "../support/http.ts";
import { manifestOf } from "../support/manifest.ts";

Deno.test("the valid examples pass without a finding", async () => {
  const { code, stdout, stderr } = await cli(["manifest", "examples/ard.json", "examples/site"]);
  assert.deepEqual([code, stderr], [0, ""]);
  assert.match(stdout, /^PASS {2}examples\/ard.json: 0 errors, 0 warnings in 12 entries/);
});

Deno.test("findings go to stderr and the summary to stdout", async () => {
  const { code, stdout, stderr } = await cli(["manifest", "examples/broken/early-draft.json"]);
  assert.equal(code, 1);
  assert.match(stdout, /^FAIL .*2 errors, 1 warning in 1 entry/);
  assert.match(stderr, /^error\[identifier-urn\]/m);
});

Deno.test("the JSON report is alone on stdout, locates findings, and fits its schema", async () => {
  const files = ["early-draft", "trailing-comma", "wrong-types"].map((name) => `examples/broken/${name}.json`);
  const { code, stderr, report, target } = await cliJson(["manifest", ...files]);
  assert.deepEqual([code, stderr, report.verdict], [1, "", "fail"]);
  assert.deepEqual(report.targets.map(({ counts }) => counts.errors), [2, 1, 5]);
  const { pointer, line, column } = target.findings.find(({ rule }) => rule === "identifier-urn");
  assert.deepEqual([pointer, line, column], ["/entries/0/identifier", 6, 21]);
  assert.deepEqual(new SchemaExplainer(reportSchema).faults(report), []);
});

Deno.test("standard input and a URL are checked like a file", async () => {
  const manifest = manifestOf({ tags: 1 });
  await using server = await site({ "/m.json": manifest });
  const { report } = await cliJson(["manifest", "-", `${server.url}/m.json`], { stdin: JSON.stringify(manifest) });
  assert.deepEqual(report.targets.map((target) => ruleIds(target)), [["term-type"], ["term-type"]]);
});

Deno.test("a target that cannot be read fails with one sentence that names the cause", async () => {
  await using server = await site({ "/slow": never });
  const prompt = [
    ["nowhere.json", /^nowhere.json does not exist$/],
    [`http://127.0.0.1:${freePort()}/`, /the connection was refused$/],
    [server.url.replace("http", "https"), /TLS failed/],
    [`${server.url}/gone`, /answered 404 Not Found$/],
  ];
  const stalled = [[`${server.url}/slow`, /timed out after 1 second$/]];
  // On a busy machine, even a prompt reply can take a second.
  for (const [causes, timeout] of [[prompt, "60"], [stalled, "1"]]) {
    const { code, report } = await cliJson(["manifest", "--timeout", timeout, ...causes.map(([target]) => target)]);
    assert.deepEqual([code, report.targets.length], [1, causes.length]);
    report.targets.forEach((target, index) => {
      assert.deepEqual([ruleIds(target), statusOf(target, "ard/manifest")], [["manifest-readable"], "not-verified"]);
      assert.match(target.findings[0].message, causes[index][1]);
    });
  }
});
