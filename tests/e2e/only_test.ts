import assert from "node:assert/strict";
import { cli, cliJson, folder, mockProcess, ruleIds } from "../support/cli.ts";
import { site } from "../support/http.ts";
import { manifestOf } from "../support/manifest.ts";

const stdin = JSON.stringify(manifestOf({ identifier: "urn:ai:example.com:a", tags: 1 }));
const only = (rule, input = stdin) => cliJson(["manifest", "-", "--strict", "--only", rule], { stdin: input });

Deno.test("--only judges by that rule alone, and passes no profile", async () => {
  assert.deepEqual(ruleIds((await only("term-type")).target), ["term-type"]);
  const { code, target, report } = await only("url-absolute");
  assert.deepEqual([code, target.profiles, target.checks.length, report.only], [0, [], 1, ["url-absolute"]]);
});

Deno.test("--only does not pass a rule that did not run", async () => {
  assert.deepEqual(ruleIds((await only("url-absolute", "{")).target, "error"), ["json-syntax"]);
  for (const rule of ["artifact-reachable", "a2a-card"]) {
    assert.deepEqual(ruleIds((await only(rule)).target, "error"), ["target-checked"]);
  }
  assert.equal((await cli(["manifest", "-", "--only", "registry-reachable"], { stdin })).code, 2);
});

Deno.test("--only fetches no artifact for a rule of the manifest", async () => {
  await using server = await site({});
  const stdin = JSON.stringify(manifestOf({ url: `${server.url}/card` }));
  const { code } = await cli(["manifest", "-", "--follow", "--only", "term-type"], { stdin });
  assert.deepEqual([code, server.requests], [0, []]);
});

Deno.test("--only runs one case of the agentrc suite, and one rule of its lint", async () => {
  assert.match(
    (await cliJson(["agentrc", "suite", "--seed", "1", "--only", "cedar-permit"])).target.extent,
    /^in 1 case /,
  );
  for (const [file, rule] of [["Agentfile", "agent-name"], ["workflow.yaml", "workflow-shape"]]) {
    const { target } = await cliJson(["agentrc", "lint", `examples/agentrc/${file}`, "--only", rule]);
    assert.deepEqual(target.checks, [{ id: rule, outcome: "passed" }]);
  }
});

Deno.test("--expect takes a file or a URL, and refuses what is no manifest", async () => {
  await using mock = await mockProcess();
  using work = folder({
    "other.json": JSON.stringify(manifestOf({ identifier: "urn:air:example.com:absent" })),
    "empty.json": "{}",
  });
  const codeWith = async (manifest) => (await cli(["registry", mock.url, "--expect", manifest])).code;
  const manifests = [
    `${mock.url}/.well-known/ard.json`,
    work.file("other.json"),
    work.file("empty.json"),
    `${mock.url}/x`,
  ];
  assert.deepEqual(await Promise.all(manifests.map(codeWith)), [0, 1, 2, 2]);
  assert.equal((await cli(["registry", mock.url, "--only", "expect-held"])).code, 2);
});
