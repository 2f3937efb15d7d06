import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const SHARED = join(ROOT, "..", "shared");
export const HAS_SHARED = existsSync(join(SHARED, "corpus"));

/** End-to-end tests run against this executable when it is set, and against the source otherwise. */
export const BINARY = Deno.env.get("ARD_CHECK_BIN");
export const COMMAND = BINARY ? [BINARY] : [Deno.execPath(), "run", "-A", "--quiet", join(ROOT, "main.ts")];

export async function runProgram([program, ...args], { stdin, ...options } = {}) {
  const input = stdin === undefined ? "null" : "piped";
  const child = new Deno.Command(program, {
    args,
    cwd: ROOT,
    stdin: input,
    stdout: "piped",
    stderr: "piped",
    ...options,
  })
    .spawn();
  const [output] = await Promise.all([
    child.output(),
    stdin !== undefined && new Blob([stdin]).stream().pipeTo(child.stdin).catch(() => {}),
  ]);
  const [stdout, stderr] = [output.stdout, output.stderr].map((bytes) => new TextDecoder().decode(bytes));
  return { code: output.code, stdout, stderr };
}

export async function cli(args, options) {
  const result = await runProgram([...COMMAND, ...args], options);
  assert.doesNotMatch(result.stderr, /internal fault|Uncaught|\n\s+at .*:\d+:\d+/);
  return result;
}

/** Runs with --format json; `target` is the first one. */
export async function cliJson(args, options) {
  const result = await cli([...args, "--format", "json"], options);
  const report = JSON.parse(result.stdout);
  return { ...result, report, target: report.targets[0] };
}

export function ruleIds(target, severity) {
  return target.findings.filter((finding) => severity ? finding.severity === severity : finding.severity !== "note")
    .map(({ rule }) => rule.id ?? rule);
}

export function statusOf(target, profile) {
  return target.profiles.find(({ name }) => name === profile).status;
}

export function outcomeOf(target, id) {
  return target.checks.find((check) => (check.id ?? check.rule.id) === id).outcome;
}

/** A temporary folder holding `files`, removed by `using`. */
export function folder(files = {}) {
  const path = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "ard-check-" }));
  for (const [name, content] of Object.entries(files)) {
    Deno.mkdirSync(dirname(join(path, name)), { recursive: true });
    Deno.writeFileSync(join(path, name), typeof content === "string" ? new TextEncoder().encode(content) : content);
  }
  return {
    path,
    file: (name) => join(path, name),
    read: (name) => new TextDecoder("utf-8", { ignoreBOM: true }).decode(Deno.readFileSync(join(path, name))),
    [Symbol.dispose]: () => Deno.removeSync(path, { recursive: true }),
  };
}

export function findProgram(name) {
  const folders = [...Deno.env.get("PATH").split(":"), "/usr/sbin"];
  return folders.map((each) => join(each, name)).find(existsSync);
}

/** Starts `serve-mock` on a free port. */
export async function mockProcess(args = []) {
  const [program, ...rest] = [...COMMAND, "serve-mock", "--port", "0", ...args];
  const child = new Deno.Command(program, { args: rest, stdout: "piped", stderr: "piped" }).spawn();
  const log = new Response(child.stderr).text();
  const lines = child.stdout.pipeThrough(new TextDecoderStream()).getReader();
  const url = (await lines.read()).value?.split("\n")[0] ?? assert.fail(await log);
  let stopped;
  const stop = (signal = "SIGINT") =>
    stopped ??= (async () => {
      child.kill(signal);
      const { code } = await child.status;
      await lines.cancel();
      return { code, log: await log };
    })();
  return { url, stop, [Symbol.asyncDispose]: () => stop() };
}
