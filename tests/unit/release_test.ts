import { unzipSync } from "fflate";
import assert from "node:assert/strict";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import config from "../../package.json" with { type: "json" };
import { writeArchive } from "../../scripts/archive.ts";
import { faultOfExecutable } from "../../scripts/trial_run.ts";
import { filesBelow } from "../../src/io/files.ts";
import { findProgram, folder, ROOT, runProgram } from "../support/cli.ts";
import { freePort } from "../support/http.ts";
import { manifestOf } from "../support/manifest.ts";
import { ARCHIVE, bareMachine, releaseServer } from "../support/release.ts";

function standIn(script) {
  const files = folder({ program: `#!/bin/sh\n${script}\n` });
  return { ...files, program: files.file("program") };
}

const failures = [
  [
    "a corrupted archive",
    "echo 1",
    (release) => Deno.writeTextFileSync(release.file(ARCHIVE), "x", { append: true }),
    /checksum/,
  ],
  [
    "an archive that is not listed",
    "echo 1",
    (release) => Deno.writeTextFileSync(release.file("SHA256SUMS"), ""),
    /does not list/,
  ],
  ["a missing archive", "echo 1", (release) => Deno.removeSync(release.file(ARCHIVE)), /could not be downloaded/],
  ["a program that does not run here", "exit 1", () => {}, /does not run on this system/],
  ["no download base", "echo 1", (release) => release.url = "", /set ARD_CHECK_DOWNLOAD_BASE/],
];
for (const [name, script, spoil, message] of failures) {
  Deno.test(`install.sh leaves nothing behind after ${name}`, { ignore: !findProgram("curl") }, async () => {
    using files = standIn(script);
    await using release = await releaseServer(files.program);
    using machine = bareMachine();
    spoil(release);
    const env = { ...machine.env, ARD_CHECK_DOWNLOAD_BASE: release.url };
    const { code, stderr } = await runProgram(["/bin/sh", "scripts/install.sh"], { env, clearEnv: true });
    assert.deepEqual([code, message.test(stderr)], [1, true], stderr);
    for (const place of ["home", "tmp"]) {
      assert.deepEqual([...Deno.readDirSync(machine.file(place))].map((each) => each.name), [".keep"]);
    }
  });
}

Deno.test("an archive carries the licence of everything in the bundle, and of nothing that only tests use", async () => {
  using files = standIn("");
  await writeArchive(files.program, "x86_64-pc-windows-msvc", files.path);
  const members = unzipSync(Deno.readFileSync(files.file("ard-check-x86_64-pc-windows-msvc.zip")));
  assert.deepEqual(Object.keys(members), ["ard-check.exe", "LICENSE", "THIRD-PARTY-LICENSES.txt"]);
  const notices = new TextDecoder().decode(members["THIRD-PARTY-LICENSES.txt"]);
  for (const name of ["Deno", "@cedar-policy/cedar-wasm", "@cfworker/json-schema", "tldts-core", "entities"]) {
    assert.match(notices, RegExp(`^${name} \\d`, "m"));
  }
  assert.doesNotMatch(notices, /fast-check/);
});

/** The project's sources without anything that was built. */
function freshClone() {
  const clone = folder();
  for (
    const name of [
      "deno.json",
      "deno.lock",
      "package.json",
      "main.ts",
      "LICENSE",
      "src",
      "schemas",
      "examples",
      "scripts",
    ]
  ) {
    cpSync(join(ROOT, name), clone.file(name), { recursive: true });
  }
  return clone;
}

Deno.test("deno task install gives a command that outlives the clone, and can use devices", async () => {
  using machine = folder();
  {
    using clone = freshClone();
    const { code, stderr } = await runProgram([Deno.execPath(), "task", "install"], {
      cwd: clone.path,
      env: { ARD_CHECK_INSTALL_DIR: machine.file("my bin") },
    });
    assert.equal(code, 0, stderr);
  }
  const options = { cwd: machine.path, clearEnv: true, env: { HOME: machine.path } };
  for (const args of [["demo"], ["agentrc", "suite", "--only", "cedar-permit,oci-roundtrip,runner-exit-code"]]) {
    assert.equal((await runProgram([machine.file("my bin/ard-check"), ...args], options)).code, 0);
  }
  const piped = 'cat | "$0" manifest /dev/stdin --output /dev/null';
  const stdin = JSON.stringify(manifestOf({}));
  const { code, stderr } = await runProgram(["sh", "-c", piped, machine.file("my bin/ard-check")], { stdin });
  assert.equal(code, 0, stderr);
});

Deno.test("an installation that fails leaves the earlier one, and nothing else", async () => {
  using clone = freshClone();
  using bin = folder({ "ard-check": "earlier", ".ard-check/ard-check.js": "earlier" });
  Deno.writeTextFileSync(clone.file("main.ts"), 'import "./missing.ts";');
  const { code, stderr } = await runProgram([Deno.execPath(), "task", "install", bin.path], { cwd: clone.path });
  assert.equal(code, 1);
  assert.match(stderr, /bundle failed/);
  assert.deepEqual([...Deno.readDirSync(bin.path)].map(({ name }) => name).sort(), [".ard-check", "ard-check"]);
  assert.equal(bin.read(".ard-check/ard-check.js"), "earlier");
});

Deno.test("deno task bundle writes to the folder that was typed, but not over other files", async () => {
  using work = folder({ "taken/parts/mine": "kept" });
  const bundleInto = (name) =>
    runProgram([Deno.execPath(), "task", "--config", join(ROOT, "deno.json"), "bundle", name], {
      env: { INIT_CWD: work.path },
      cwd: work.path,
    });
  assert.equal((await bundleInto("new")).code, 0);
  const { stdout } = await runProgram([Deno.execPath(), "run", "-A", work.file("new/ard-check.js"), "--version"]);
  assert.equal(stdout, `ard-check ${config.version}\n`);
  assert.deepEqual([(await bundleInto("taken")).code, work.read("taken/parts/mine")], [1, "kept"]);
});

Deno.test("an executable must give our version and pass demo", async () => {
  const version = `echo ard-check ${config.version}`;
  using scripts = folder({
    "sound": `#!/bin/sh\n${version}`,
    "other": "#!/bin/sh\necho deno 2",
    "failing": `#!/bin/sh\n${version}; echo broken >&2; test "$1" != demo`,
  });
  using files = folder();
  // Copied by another process: a file that this one writes may still be open in a parallel test's child, and not run.
  await runProgram(["install", "sound", "other", "failing", files.path], { cwd: scripts.path });
  assert.equal(await faultOfExecutable(files.file("sound")), undefined);
  assert.match(await faultOfExecutable(files.file("other")), /--version printed "deno 2"/);
  assert.match(await faultOfExecutable(files.file("failing")), /demo failed[^]*broken/);
  assert.match(await faultOfExecutable(files.file("absent")), /does not start/);
});

Deno.test("deno task compile turns the code cache off, and does not archive a bare Deno", {
  ignore: Deno.build.os !== "linux",
}, async () => {
  using clone = freshClone();
  const { code, stderr } = await runProgram([Deno.execPath(), "task", "compile"], {
    cwd: clone.path,
    env: { DENORT_BIN: Deno.execPath() },
  });
  assert.match(stderr, /--version printed "deno /);
  assert.deepEqual([code, existsSync(clone.file("dist/release"))], [1, false]);
  // Deno stores the settings of an executable inside it, as JSON.
  const built = clone.file(`dist/${Deno.build.target}/ard-check`);
  const { stdout } = await runProgram(["grep", "-aoE", '"code_cache_key":[a-z0-9]+', built]);
  assert.equal(stdout, '"code_cache_key":null\n');
});

Deno.test("deno task compile names DENORT_BIN when the runtime cannot be downloaded", async () => {
  using clone = freshClone();
  // Nothing listens on this proxy's port, so no request leaves the machine.
  const env = { HTTPS_PROXY: `http://127.0.0.1:${freePort()}`, NO_PROXY: "", no_proxy: "", DENORT_BIN: "" };
  // Deno downloads its bundler at the first use, which must come before the proxy.
  await runProgram([Deno.execPath(), "bundle", "src/limits.ts"], { cwd: clone.path });
  const { code, stderr } = await runProgram([Deno.execPath(), "task", "compile", "--target", "aarch64-apple-darwin"], {
    cwd: clone.path,
    env,
  });
  assert.equal(code, 1);
  assert.match(stderr, /cannot be downloaded, set DENORT_BIN/);
});

for (
  const [program, files] of [["actionlint", [...filesBelow(join(ROOT, ".github"), [])].map(({ path }) => path)], [
    "shellcheck",
    ["scripts/install.sh", "scripts/tally.sh", ".ci/run"],
  ]]
) {
  Deno.test(`${program} finds nothing`, { ignore: !findProgram(program) }, async () => {
    const { code, stdout } = await runProgram([program, ...files]);
    assert.deepEqual([code, stdout], [0, ""]);
  });
}

const tallies = [
  ["passing runs", 'step a true; tests b echo "ok | 3 passed (9 steps) | 0 failed | 2 ignored (2s)"', 4, 0],
  ["failing tests", `tests a sh -c 'echo "FAILED | 5 passed | 2 failed (7 steps) (1s)"; exit 1'`, 5, 2],
  ["a failing step", "step a false; step b true", 1, 1],
  ["a passing step beside a failing one", "start_step a true; step b false; step c true; end_step", 2, 1],
  ["a failing step beside a passing one", "start_step a false; step b true; end_step", 1, 1],
  ["a run that breaks off", "tests a false", 0, 1],
  ["a run of no tests", 'tests a echo "ok | 0 passed | 0 failed (1ms)"', 0, 1],
  ["a run that fails after its tests", `tests a sh -c 'echo "ok | 5 passed | 0 failed (1s)"; exit 1'`, 5, 1],
];
for (const [name, steps, passed, failed] of tallies) {
  Deno.test(`the gate counts ${name}`, async () => {
    const script = `set -euo pipefail; source scripts/tally.sh; ${steps}; finish`;
    const { code, stdout } = await runProgram(["bash", "-c", script]);
    assert.equal(stdout.split("\n").at(-2), `${passed} passed, ${failed} failed`);
    assert.equal(code, failed > 0 ? 1 : 0);
  });
}
