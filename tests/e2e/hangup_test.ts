import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { COMMAND, findProgram, folder, runProgram } from "../support/cli.ts";
import { never, site } from "../support/http.ts";
import { manifestOf } from "../support/manifest.ts";

const namesIn = (path) => [...Deno.readDirSync(path)].map(({ name }) => name).sort();
const start = ([program, ...args], cwd) =>
  new Deno.Command(program, { args, cwd, stdin: "piped", stdout: "null", stderr: "null" }).spawn();
// The tests themselves may run under nohup.
const HEARING = ["env", "--default-signal=HUP", ...COMMAND];
const ignore = (await runProgram(["env", "--default-signal=HUP", "true"])).code !== 0;

async function until(isSo) {
  while (!isSo()) await new Promise((resume) => setTimeout(resume, 1));
}

const sweep = ({ url }) => ["manifest", `${url}/a`, `${url}/b`, "--concurrency", "1"];

Deno.test("SIGHUP saves what a sweep has done", { ignore }, async () => {
  await using server = await site({ "/a": manifestOf({}), "/b": never });
  using work = folder();
  const child = start([...HEARING, ...sweep(server), "--format", "json", "-o", "report.json"], work.path);
  await until(() => server.requests.length === 2);
  child.kill("SIGHUP");
  assert.equal((await child.status).code, 129);
  assert.deepEqual(JSON.parse(work.read("report.json")).incomplete, { checked: 1, of: 2 });
});

Deno.test("a sweep is saved when its terminal closes", { ignore: ignore || !findProgram("script") }, async () => {
  await using server = await site({ "/a": manifestOf({}), "/b": never });
  using work = folder();
  const words = [...HEARING, ...sweep(server), "--record", "run.har"];
  const line = `exec ${words.map((word) => `'${word}'`).join(" ")}`;
  const terminal = start(["script", "-qc", line, "/dev/null"], work.path);
  await until(() => server.requests.length === 2);
  terminal.kill("SIGKILL");
  await terminal.status;
  for (let tries = 0; tries < 1000 && !existsSync(work.file("run.har")); tries++) {
    await new Promise((resume) => setTimeout(resume, 10));
  }
  assert.equal(JSON.parse(work.read("run.har")).log.entries[0].request.url, `${server.url}/a`);
});

for (const flags of [["--format", "json", "-o", "report.json"], []]) {
  Deno.test(`under nohup, a sweep ${flags.length > 0 ? "with" : "without"} a report file goes on to its end`, async () => {
    let requests = 0;
    await using server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, () => {
      requests++;
      child.kill("SIGHUP");
      return new Response("{}");
    });
    using work = folder();
    const args = sweep({ url: `http://127.0.0.1:${server.addr.port}` });
    const child = start(["nohup", ...COMMAND, ...args, ...flags], work.path);
    assert.deepEqual([(await child.status).code, requests, existsSync(work.file("report.json"))], [
      1,
      2,
      flags.length > 0,
    ]);
  });
}

Deno.test("SIGHUP while --fix writes leaves no temporary file", { ignore }, async () => {
  const old = JSON.stringify(manifestOf({ identifier: "urn:ai:a.com:n" })).padEnd(8 * 1024 * 1024);
  // The signal ends the run early. The later files only keep it alive until the signal is sent.
  const names = Array.from({ length: 15 }, (_, n) => `${n + 10}.json`);
  using work = folder(Object.fromEntries(names.map((name) => [name, old])));
  const watcher = Deno.watchFs(work.path);
  const child = start([...HEARING, "manifest", ...names, "--fix"], work.path);
  for await (const { paths } of watcher) if (paths[0].endsWith(".tmp")) break;
  child.kill("SIGHUP");
  assert.deepEqual([(await child.status).signal, namesIn(work.path)], [null, names]);
});

for (const [signal, code] of [["SIGINT", 130], ["SIGTERM", 143], ["SIGHUP", 129], ["SIGQUIT", 131]]) {
  Deno.test(`${signal} releases a lock, whichever command took it`, { ignore }, async () => {
    const module = import.meta.resolve("../../src/io/file_lock.ts");
    using work = folder({
      "hold.js": `import { whileLocked } from "${module}";
        await whileLocked("baseline.json", () => new Promise((resume) => setTimeout(resume, 600_000)));`,
    });
    const child = start([...HEARING.slice(0, 2), Deno.execPath(), "run", "-A", "hold.js"], work.path);
    await until(() => existsSync(work.file("baseline.json.lock")));
    child.kill(signal);
    assert.deepEqual([(await child.status).code, namesIn(work.path)], [code, ["hold.js"]]);
  });
}
