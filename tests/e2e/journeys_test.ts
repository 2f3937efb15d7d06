import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { parse } from "yaml";
import { BINARY, findProgram, folder, mockProcess, ROOT, runProgram } from "../support/cli.ts";
import { site } from "../support/http.ts";
import { manifestOf } from "../support/manifest.ts";
import { bareMachine, releaseServer } from "../support/release.ts";

const TOKEN = "hunter2hunter2";
const LOOPBACK_ONLY = ["unshare", "--map-root-user", "--net", "sh", "-ec", 'ip link set lo up; exec "$@"', "sh"];
const canIsolate = Boolean(BINARY && findProgram("unshare") && findProgram("ip")) &&
  (await runProgram([...LOOPBACK_ONLY, "true"])).code === 0;

/** The shell blocks of a page in docs/. */
function commandsOf(page) {
  return [...Deno.readTextFileSync(join(ROOT, "docs", page)).matchAll(/^```sh\n([^]*?)^```/gm)].map(([, block]) =>
    block
  );
}

async function runScript(script, options, prefix = []) {
  const { code, stdout, stderr } = await runProgram([...prefix, "/bin/sh", "-ec", script], options);
  assert.equal(code, 0, stdout + stderr);
  return stdout;
}

/** A repository with an old fault in it, a live site and a registry. */
async function workplace() {
  const work = folder({
    "public/.well-known/ard.json": JSON.stringify(manifestOf({})),
    "legacy/ard.json": JSON.stringify(manifestOf({ identifier: "urn:ai:example.com:a" })),
  });
  const live = await site({ "/.well-known/ai-catalog.json": manifestOf({ representativeQueries: undefined }) });
  const registry = await mockProcess(["--token", TOKEN]);
  const env = {
    PATH: `${dirname(BINARY)}:${Deno.env.get("PATH")}`,
    SITE: live.url,
    REGISTRY: registry.url,
    GITHUB_STEP_SUMMARY: "summary.md",
  };
  const close = () => Promise.all([live.close(), registry.stop()]).then(work[Symbol.dispose]);
  return { ...work, env, [Symbol.asyncDispose]: close };
}

Deno.test(
  "docs/install.md and the action work with neither Deno nor Node",
  { ignore: !BINARY || !findProgram("curl") },
  async () => {
    await using release = await releaseServer(BINARY);
    using machine = bareMachine();
    const env = { ...machine.env, ARD_CHECK_DOWNLOAD_BASE: release.url };
    assert.match(
      await runScript(commandsOf("install.md").join(""), { env, clearEnv: true, cwd: machine.path }),
      /Installed ard-check[^]*fault was caught/,
    );
    assert.match(machine.read("home/.local/share/bash-completion/completions/ard-check"), /complete .* ard-check/);

    const runner = {
      RUNNER_TEMP: machine.file("tmp"),
      GITHUB_ACTION_PATH: ROOT,
      GITHUB_PATH: machine.file("path"),
      GITHUB_OUTPUT: machine.file("output"),
      GITHUB_STEP_SUMMARY: machine.file("summary"),
    };
    const inputs = {
      "args": "manifest\n examples/broken/early-draft.json $(false)",
      "download-base": release.url,
      "format": "github",
    };
    const results = [];
    for (const step of parse(Deno.readTextFileSync(join(ROOT, "action.yml"))).runs.steps) {
      const given = Object.entries(step.env).map(([name, value]) => [name, inputs[/inputs\.(\S+)/.exec(value)[1]]]);
      results.push(
        await runProgram([findProgram("bash"), "-ec", step.run], {
          env: { ...machine.env, ...runner, ...Object.fromEntries(given) },
          clearEnv: true,
        }),
      );
    }
    assert.deepEqual(results.map(({ code }) => code), [0, 1]);
    assert.match(
      results[1].stdout,
      /^::error file=examples\/broken\/early-draft.json,line=6[^]*\$\(false\) does not exist/,
    );
    assert.match(machine.read("summary"), /^## ard-check manifest: FAIL/);
    const sarif = Deno.readTextFileSync(/^sarif-file=(.+)$/m.exec(machine.read("output"))[1]);
    assert.equal(JSON.parse(sarif).runs[0].results[0].level, "error");
  },
);

Deno.test("docs/pipelines.md, reports.md and the sweeps of audits.md work", { ignore: !BINARY }, async () => {
  await using work = await workplace();
  const sweeps = commandsOf("audits.md").filter((block) => block.includes("--targets"));
  const stdout = await runScript([...commandsOf("pipelines.md"), ...commandsOf("reports.md"), ...sweeps].join(""), {
    env: { ...work.env, REGISTRY_TOKEN: TOKEN },
    cwd: work.path,
  });
  assert.match(stdout, /1 error baselined[^]*ard\/registry-search +passed[^]*2 targets: 2 passed/);
  assert.equal(JSON.parse(work.read("ard.sarif")).version, "2.1.0");
  assert.match(work.read("summary.md") + work.read("sweep.html"), /^## ard-check check: PASS[^]*<!doctype html>/);
});

Deno.test("docs/audits.md works in a network namespace that has only loopback", { ignore: !canIsolate }, async () => {
  await using work = await workplace();
  const [connected, isolated] = commandsOf("audits.md").filter((block) => block.includes(".har"));
  await runScript(connected, { env: { ...work.env, REGISTRY_TOKEN: TOKEN }, cwd: work.path });
  assert.doesNotMatch(work.read("registry.har"), /hunter2/);
  const seeded = isolated.replace("agentrc suite", "$& --seed 1");
  // The servers still run, so the first line shows that the namespace cannot reach them.
  const stdout = await runScript(`if ard-check publisher "$SITE"; then exit 9; fi\n${seeded}`, {
    env: work.env,
    cwd: work.path,
  }, LOOPBACK_ONLY);
  assert.match(stdout, /ard\/registry-explore +passed[^]*oci-package\/v0.1 +passed/);
  const [live, replayed] = ["live", "replayed"].map((name) => JSON.parse(work.read(`site-${name}.json`)).targets);
  assert.deepEqual([replayed, live[0].counts.warnings], [live, 3]);
});
