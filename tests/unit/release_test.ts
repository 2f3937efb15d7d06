import { unzipSync } from "fflate";
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { writeArchive } from "../../scripts/archive.ts";
import { filesBelow } from "../../src/io/files.ts";
import { findProgram, folder, ROOT, runProgram } from "../support/cli.ts";
import { freePort } from "../support/http.ts";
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
  for (const name of ["deno.json", "deno.lock", "main.ts", "LICENSE", "src", "schemas", "examples", "scripts"]) {
    cpSync(join(ROOT, name), clone.file(name), { recursive: true });
  }
  return clone;
}

Deno.test("deno task install gives a command that outlives the clone", async () => {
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
  for (const args of [["demo"], ["agentrc", "suite"]]) {
    assert.equal((await runProgram([machine.file("my bin/ard-check"), ...args], options)).code, 0);
  }
});

Deno.test("deno task compile names DENORT_BIN when the runtime cannot be downloaded", async () => {
  using clone = freshClone();
  // Nothing listens on this proxy's port, so no request leaves the machine.
  const env = { HTTPS_PROXY: `http://127.0.0.1:${freePort()}`, NO_PROXY: "", DENORT_BIN: "" };
  await runProgram([Deno.execPath(), "task", "bundle"], { cwd: clone.path });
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
    ["scripts/install.sh", ".ci/run"],
  ]]
) {
  Deno.test(`${program} finds nothing`, { ignore: !findProgram(program) }, async () => {
    const { code, stdout } = await runProgram([program, ...files]);
    assert.deepEqual([code, stdout], [0, ""]);
  });
}
