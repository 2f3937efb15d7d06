import assert from "node:assert/strict";
import { shellQuote } from "../../src/io/http/curl.ts";
import { cli, cliJson, COMMAND, findProgram, folder, ruleIds, runProgram, statusOf } from "../support/cli.ts";
import { freePort, serve, site } from "../support/http.ts";
import { manifestOf } from "../support/manifest.ts";

const text = (...changes) => JSON.stringify(manifestOf(...changes), null, 2);
const old = (name) => ({ identifier: `urn:ai:example.com:${name}` });

Deno.test("--strict fails on a warning, and on a profile that was not verified", async () => {
  await using empty = await site({ "/search": { results: [] } });
  const stdin = text({ representativeQueries: undefined });
  for (const args of [["manifest", "-"], ["registry", empty.url, "--ignore", "search-rejects"]]) {
    const [lenient, strict] = [await cli(args, { stdin }), await cli([...args, "--strict"], { stdin })];
    assert.deepEqual([lenient.code, strict.code], [0, 1]);
    assert.match(strict.stdout, /fails because of --strict/);
  }
  assert.equal((await cli(["manifest", "examples/ard.json", "--strict"])).code, 0);
});

Deno.test("an ignored error is counted, and its profile is not shown as passed", async () => {
  const args = ["manifest", "-", "--ignore", "identifier-urn"];
  const { code, stdout, stderr } = await cli(args, { stdin: text(old("a")) });
  assert.deepEqual([code, stderr], [0, ""]);
  assert.match(stdout, /1 error ignored[^]*ard\/manifest +failed/);
  assert.equal((await cliJson(args, { stdin: text(old("a")) })).target.suppressed[0].suppression, "ignored");
  for (const rule of ["identifer-urn", "manifest-readable"]) {
    assert.equal((await cli(["manifest", "absent", "--ignore", rule])).code, 2);
  }
});

Deno.test("a baseline survives reordering, lets new findings fail, and reports stale ones", async () => {
  using work = folder({ "other.json": text(old("z")) });
  function run(content, ...flags) {
    Deno.writeTextFileSync(work.file("ard.json"), content);
    return cliJson(["manifest", "./ard.json", "--baseline", "known.json", ...flags], { cwd: work.path });
  }
  assert.equal((await run(text(old("a"), old("b")), "other.json", "--update-baseline")).code, 0);

  const reordered = await run(JSON.stringify(manifestOf({}, old("b"), old("a"))), "--strict");
  assert.deepEqual([
    reordered.code,
    reordered.target.counts.baselined.errors,
    statusOf(reordered.target, "ard/manifest"),
  ], [0, 2, "failed"]);
  const swapped = await run(text(old("a"), old("c")));
  assert.deepEqual([swapped.code, ruleIds(swapped.target)], [1, ["identifier-urn", "baseline-stale"]]);
  assert.match(swapped.target.findings[1].message, /urn:ai:example.com:b no longer occurs/);
  assert.deepEqual(ruleIds((await run("{")).target), ["json-syntax"], "what could not be checked is not stale");

  await run(text(old("a")), "--update-baseline");
  assert.deepEqual(JSON.parse(work.read("known.json")).findings.map(({ subject }) => subject.at(-1)), ["a", "z"]);
  assert.equal(
    (await cli(["manifest", "absent.json", "--baseline", "known.json", "--update-baseline"], { cwd: work.path })).code,
    1,
  );
});

Deno.test("a stored baseline of format 1 still applies, and a damaged or newer one is refused untouched", async () => {
  const files = ["early-draft", "wrong-types"].map((name) => `examples/broken/${name}.json`);
  const { code, report } = await cliJson([
    "manifest",
    ...files,
    "--strict",
    "--baseline",
    "tests/stored/baseline-1.json",
  ]);
  assert.deepEqual([code, report.totals.baselinedErrors], [0, 7]);
  for (const content of ['{"formatVersion": 1, "findings": [', '{"formatVersion": 3, "findings": []}']) {
    using work = folder({ "known.json": content });
    const { code, stderr } = await cli([
      "manifest",
      "examples/ard.json",
      "--baseline",
      work.file("known.json"),
      "--update-baseline",
    ]);
    assert.deepEqual([code, /is damaged, or is not a baseline/.test(stderr), work.read("known.json")], [
      2,
      true,
      content,
    ]);
  }
});

Deno.test("--output takes the report, and never a file that the run reads", async () => {
  using work = folder({ "site/ard.json": text(old("a")) });
  const { code, stdout } = await cli(["manifest", "site", "--format", "json", "--output", "r.json"], {
    cwd: work.path,
  });
  assert.deepEqual([code, stdout.slice(0, 4), JSON.parse(work.read("r.json")).verdict], [1, "FAIL", "fail"]);
  for (const output of ["./site/ard.json", "absent/r.json"]) {
    assert.equal((await cli(["manifest", "site", "-o", output], { cwd: work.path })).code, 2);
  }
  assert.equal(work.read("site/ard.json"), text(old("a")));
});

Deno.test("--targets sweeps in order with bounded concurrency, and no bad target stops the rest", async () => {
  let [open, mostOpen] = [0, 0];
  const allLanesBusy = Promise.withResolvers();
  await using server = await serve(async ({ url }) => {
    mostOpen = Math.max(mostOpen, ++open);
    if (open === 5) allLanesBusy.resolve();
    await allLanesBusy.promise;
    await new Promise((resume) => setTimeout(resume, url.endsWith("0") ? 60 : 20));
    open--;
    return Response.json(manifestOf(url.endsWith("7") ? old("a") : {}));
  });
  const urls = Array.from({ length: 40 }, (_, n) => `${server.url}/${n}`);
  const list = ["\ufeff# ours", "ftp://me:hunter2@127.0.0.1/", `http://127.0.0.1:${freePort()}/ # down`, "", ...urls]
    .join("\r\n");
  const { code, stdout } = await cli(["manifest", "--targets", "-", "--concurrency", "5", "--verbose"], {
    stdin: list,
  });
  assert.deepEqual([code, mostOpen, /hunter2/.test(stdout)], [1, 5, false]);
  assert.deepEqual([...stdout.matchAll(/^\w{4} {2}(http\S+\/\d+):/gm)].map(([, url]) => url), urls);
  assert.match(
    stdout,
    /42 targets: 36 passed, 6 failed \(4 do not conform, 1 unreachable, 1 not fully verified\)\n.*Commonest faults.*\n +4 +error +identifier-urn/,
  );
});

Deno.test(
  "progress shows on a terminal only",
  { ignore: Deno.build.os !== "linux" || !findProgram("script") },
  async () => {
    const args = ["manifest", "examples/ard.json", "examples/site"];
    assert.match(
      (await runProgram(["script", "-qc", [...COMMAND, ...args].map(shellQuote).join(" "), "/dev/null"])).stdout,
      /\r1 of 2 targets checked/,
    );
    assert.equal((await cli(args)).stderr, "");
  },
);

Deno.test("--header takes its value from the environment or a file", async () => {
  await using server = await site({ "/": manifestOf({}) });
  using work = folder({ token: "\ufefffrom-file\r\n", lines: "X-A: env:AS_IS\r\n\r\nX-B: b\r\n" });
  const headers = ["Authorization: Bearer env:TOKEN", "X-Key: @token", "@lines"].flatMap((
    header,
  ) => ["--header", header]);
  await cli(["manifest", server.url, ...headers], { cwd: work.path, env: { TOKEN: "from-env" } });
  assert.deepEqual(["authorization", "x-key", "x-a", "x-b"].map((name) => server.requests[0].headers.get(name)), [
    "Bearer from-env",
    "from-file",
    "env:AS_IS",
    "b",
  ]);
  assert.match(
    (await cli(["manifest", server.url, "--header", "A: env:ARD_CHECK_UNSET"])).stderr,
    /ARD_CHECK_UNSET is not set/,
  );
});

const completers = {
  bash: (words) =>
    `source ./script; COMP_WORDS=(ard-check ${
      words.map(shellQuote).join(" ")
    }); COMP_CWORD=${words.length}; _ard_check; echo "\${COMPREPLY[@]}"`,
  zsh: (words) =>
    `compdef() {}; compadd() { print -l -- \${(M)@:#$current*} }; source ./script; words=(ard-check ${
      words.map(shellQuote).join(" ")
    }); CURRENT=$#words; _ard_check`,
  fish: (words) => `source ./script; complete -C 'ard-check ${words.join(" ")}' | cut -f1`,
};
for (const [shell, script] of Object.entries(completers)) {
  Deno.test(`${shell} completes commands, flags and values`, { ignore: !findProgram(shell) }, async () => {
    using work = folder({ script: (await cli(["completions", shell])).stdout });
    const typed = [["manif"], ["agentrc", "sui"], ["manifest", "a", "--stri"], ["agentrc", "lint", "--format", "sar"]];
    const offers = await Promise.all(
      typed.map((words) => runProgram([shell, "-c", script(words)], { cwd: work.path, env: { HOME: work.path } })),
    );
    assert.deepEqual(offers.map(({ stdout }) => stdout.trim()), ["manifest", "suite", "--strict", "sarif"]);
  });
}
