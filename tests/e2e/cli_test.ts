import assert from "node:assert/strict";
import { COMMANDS } from "../../src/cli/definitions.ts";
import { shellQuote } from "../../src/io/http/curl.ts";
import { BINARY, cli, COMMAND, findProgram, folder, runProgram } from "../support/cli.ts";

Deno.test("run bare, it prints its usage", async () => {
  const { code, stderr } = await cli([]);
  assert.equal(code, 2);
  assert.match(stderr, /Usage:[^]*manifest[^]*Exit codes/);
});

Deno.test("--version", async () => {
  assert.match((await cli(["--version"])).stdout, /^ard-check \d+\.\d+\.\d+\n$/);
});

Deno.test("every command has help with examples", async () => {
  for (const { name } of COMMANDS) {
    const { code, stdout } = await cli([...name.split(" "), "--help"]);
    assert.equal(code, 0);
    assert.ok(stdout.includes(`Examples:\n  ard-check ${name}`), name);
  }
});

const misuses = [
  [["manifets"], /Did you mean "manifest"\?/],
  [["manifest", "x", "--fromat", "json"], /Did you mean "--format"\?/],
  [["manifest", "x", "--format", "jsno"], /Did you mean "json"\?/],
  [["manifest", "x", "--format"], /needs a value/],
  [["manifest"], /manifest needs/],
  [["demo", "x"], /takes no operands/],
  [["publisher", "ftp://127.0.0.1"], /not a domain or an HTTP/],
  [["serve-mock", "--port", "70000"], /whole number from 0 to 65535/],
  [["manifest", "x", "--timeout", "soon"], /number of seconds/],
  [["manifest", "x", "--header", "Bearer hunter2"], /no colon/],
  [["manifest", "x", "--header", ": hunter2"], /empty name/],
  [["manifest", "x", "--header", "A: hunter2\r\nB: c"], /line break/],
];
for (const [args, message] of misuses) {
  Deno.test(`wrong usage exits 2: ${JSON.stringify(args)}`, async () => {
    const { code, stdout, stderr } = await cli(args);
    assert.deepEqual([code, stdout], [2, ""]);
    assert.match(stderr, message);
    assert.doesNotMatch(stderr, /hunter2/);
  });
}

Deno.test("demo passes in an empty folder", async () => {
  using empty = folder();
  const { code, stdout } = await cli(["demo"], { cwd: empty.path });
  assert.equal(code, 0);
  assert.match(stdout, /ard\/publisher +passed[^]*ard\/registry-explore +passed[^]*FAIL[^]*fault was caught/);
  assert.match(stdout, /PASS +node examples\/consumer.mjs[^]*PASS +node examples\/client.mjs/);
  assert.deepEqual([...Deno.readDirSync(empty.path)], []);
});

Deno.test("the binary, copied alone, passes demo with an empty environment", { ignore: !BINARY }, async () => {
  using empty = folder();
  // Copied by another process: a file that this one holds open for writing cannot be run by a parallel test's child.
  await runProgram(["cp", BINARY, empty.file("ard-check")]);
  const { code, stdout } = await runProgram([empty.file("ard-check"), "demo"], { cwd: empty.path, clearEnv: true });
  assert.equal(code, 0);
  assert.match(stdout, /PASS/);
});

Deno.test("colour appears on a terminal, unless NO_COLOR is set", {
  ignore: Deno.build.os !== "linux" || !findProgram("script"),
}, async () => {
  const line = [...COMMAND, "manifest", "examples/broken/early-draft.json"].map(shellQuote).join(" ");
  const isColoured = async (command) => (await runProgram(command)).stdout.includes("\x1b[31m");
  assert.equal(await isColoured(["script", "-qc", `env -u NO_COLOR ${line}`, "/dev/null"]), true);
  assert.equal(await isColoured(["script", "-qc", `env NO_COLOR=1 ${line}`, "/dev/null"]), false);
  assert.equal(await isColoured(["sh", "-c", `env -u NO_COLOR ${line} 2>&1`]), false);
});
