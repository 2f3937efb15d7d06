import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { COMMAND, folder, runProgram } from "../support/cli.ts";
import { never, site } from "../support/http.ts";
import { manifestOf } from "../support/manifest.ts";

const old = JSON.stringify(
  manifestOf(...Array.from({ length: 3000 }, (_, n) => ({ identifier: `urn:ai:a.com:n${n}` }))),
);
const namesIn = (path) => [...Deno.readDirSync(path)].map(({ name }) => name).sort();
const inShell = (script, args, cwd) => runProgram(["bash", "-c", script, "bash", ...COMMAND, ...args], { cwd });

async function until(isSo) {
  while (!isSo()) await new Promise((resume) => setTimeout(resume, 1));
}

function start(args, options) {
  const [program, ...rest] = [...COMMAND, ...args];
  return new Deno.Command(program, { args: rest, stdout: "null", stderr: "null", ...options }).spawn();
}

Deno.test("a closed pipe ends the output quietly, and the exit code is still the verdict", async () => {
  using work = folder({ "ard.json": old });
  const run = await inShell('set -o pipefail; "$@" | head -c 1', ["manifest", ".", "--format", "json"], work.path);
  assert.deepEqual(run, { code: 1, stdout: "{", stderr: "" });
});

Deno.test("a full disk under standard output is exit 2, not a pass", { ignore: !existsSync("/dev/full") }, async () => {
  const { code, stderr } = await inShell('"$@" >/dev/full', ["rules"]);
  assert.deepEqual([code, stderr], [2, "ard-check: cannot write to standard output: no space left on device\n"]);
});

const canMount = (await runProgram(["sh", "-c", "unshare -rm mount -t tmpfs none /mnt"])).code === 0;

for (const flags of [["--fix"], ["--format", "json", "--output", "report"]]) {
  Deno.test(
    `a full disk during ${flags.join(" ")} leaves the old file and nothing else`,
    { ignore: !canMount },
    async () => {
      using work = folder({ "from/ard.json": old, "from/report": "## ard-check manifest: PASS\n", "disk/.keep": "" });
      const script = `mount -t tmpfs -o size=${old.length + 20_000} none disk && cp from/* disk && cd disk || exit 9
      "$@"; code=$?; diff -r . ../from >&2 || exit 9; exit $code`;
      const command = ["unshare", "-rm", "sh", "-c", script, "sh", ...COMMAND, "manifest", "ard.json", ...flags];
      const { code, stderr } = await runProgram(command, { cwd: work.path });
      assert.match(stderr, /cannot write (ard.json|report): no space left on device/);
      assert.equal(code, 2);
    },
  );
}

Deno.test("a limit on file size fails --fix in the same way", async () => {
  using work = folder({ "ard.json": old.padEnd(17 * 1024 * 1024) });
  // The limit also holds for Deno's caches, which outgrow it on a used machine. So only the packages are shared.
  using caches = folder();
  const { npmCache } = JSON.parse((await runProgram([Deno.execPath(), "info", "--json"])).stdout);
  Deno.symlinkSync(npmCache, caches.file("npm"));
  const script = 'ulimit -f 16384; DENO_DIR=$1 DENO_NO_UPDATE_CHECK=1 "${@:2}"';
  const command = ["bash", "-c", script, "bash", caches.path, ...COMMAND, "manifest", "ard.json", "--fix"];
  const { code, stderr } = await runProgram(command, { cwd: work.path });
  assert.match(stderr, /cannot write ard.json: file too large; it is unchanged/);
  assert.deepEqual([code, namesIn(work.path), work.read("ard.json").trimEnd() === old], [2, ["ard.json"], true]);
});

Deno.test("Ctrl-C during --fix leaves each file old or new, and no temporary one", async () => {
  const names = Array.from({ length: 40 }, (_, n) => `${n + 10}.json`);
  using work = folder(Object.fromEntries(names.map((name) => [name, old])));
  const child = start(["manifest", ...names, "--fix"], { cwd: work.path, stdout: "piped" });
  const output = child.output();
  await until(() => work.read(names[0]) !== old);
  child.kill("SIGINT");
  const { code, stdout } = await output;
  assert.equal(code, 130);
  assert.match(new TextDecoder().decode(stdout), /Incomplete: .* of 40 targets/);
  assert.deepEqual(namesIn(work.path), names);
  assert.deepEqual(new Set(names.map(work.read)), new Set([old, old.replaceAll("urn:ai:", "urn:air:")]));
});

Deno.test("an interrupted suite ends its adapter and removes its fixtures", async () => {
  const describe = `echo '{"status":"ok","profiles":["core-agentfile"]}'`;
  using work = folder({
    "tmp/.keep": "",
    "adapter": `grep -q describe && ${describe} && exit\necho $$ >>pid\nexec sleep 600`,
  });
  const child = start(["agentrc", "suite", "--impl", "sh adapter", "--timeout", "600"], {
    cwd: work.path,
    env: { TMPDIR: work.file("tmp") },
  });
  await until(() => existsSync(work.file("pid")) && work.read("pid").endsWith("\n"));
  const fixtures = () => namesIn(work.file("tmp")).filter((name) => name.startsWith("ard-check-"));
  assert.equal(fixtures().length, 1);
  child.kill("SIGTERM");
  assert.deepEqual([(await child.status).code, fixtures()], [143, []]);
  const { stdout: state } = await runProgram(["ps", "-o", "stat=", "-p", work.read("pid").trim().split("\n").join()]);
  assert.match(state, /^(Z.*\n)*$/);
});

for (const format of ["json", "junit", "sarif", "html", "markdown", "github", "text"]) {
  Deno.test(`an interrupted sweep writes what is done as ${format}, and says that it is incomplete`, async () => {
    await using server = await site({ "/stalled": never, "/a": manifestOf({}), "/b": never });
    using work = folder();
    const urls = ["stalled", "a", "b"].map((path) => `${server.url}/${path}`);
    const flags = ["--concurrency", "2", "--format", format, "-o", "report", "--record", "run.har"];
    const child = start(["manifest", ...urls, ...flags], { cwd: work.path });
    await until(() => server.requests.length === 3);
    child.kill("SIGINT");
    assert.equal((await child.status).code, 130);
    assert.match(work.read("report"), /"incomplete":\{"checked":1,"of":3\}|Incomplete: .* 1 of 3 targets/);
    assert.ok(work.read("report").includes(`${new URL(server.url).port}/a`));
    assert.ok(JSON.parse(work.read("run.har")).log.entries.some(({ request }) => request.url === urls[1]));
  });
}
