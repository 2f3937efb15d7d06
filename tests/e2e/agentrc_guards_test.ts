import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { agentfile, HAS_SANDBOX, lint, PERMIT_ALL, policy } from "../support/agentrc.ts";
import { cli, cliJson, folder, outcomeOf } from "../support/cli.ts";

const sandboxed = (name, test) => Deno.test(name, { ignore: !HAS_SANDBOX }, test);

function agent(script, lines, files = {}) {
  const tree = folder({ "Agentfile": agentfile(...lines), "src/main.sh": script, "d/a/private/f": "kept", ...files });
  return { ...tree, agentrc: (...args) => cli(["agentrc", ...args], { cwd: tree.path }) };
}

sandboxed("an inner mount cannot be moved aside, and a throw-away folder is announced", async () => {
  const script = "mv /w/a /w/b; mv /w/a/b /w/a/c; mkdir -p /w/a/b/p; touch /w/a/b/p/f /w/a/ok; ls /w/a/b/p/f /w/a/ok";
  using tree = agent(script, ["MOUNT /w rw", "MOUNT /w/a/b/p ro", PERMIT_ALL]);
  const { stdout, stderr } = await tree.agentrc("run");
  assert.equal(stdout, "/w/a/ok\n");
  assert.match(stderr, /in \/w is discarded.*--mount \/w=FOLDER/);
});

sandboxed("a link on the way to an inner mount is refused", async () => {
  using tree = agent("echo ran", ["BIND d /w rw", "MOUNT /w/link/p ro", PERMIT_ALL]);
  Deno.symlinkSync("../src", tree.file("d/link"));
  assert.match((await tree.agentrc("run")).stderr, /\/w\/link is a link/);
});

sandboxed("a read-only folder and the agent's package stay unchanged through a writable mount", async () => {
  const script = "echo x >/w/a/private/f; mv /w/a /w/b; rm /w/p.oci/index.json; touch /w/ok";
  using tree = agent(script, ["MOUNT /w rw", "MOUNT /ref ro", PERMIT_ALL]);
  await tree.agentrc("build", "--output", "d/p.oci");
  await tree.agentrc("run", "d/p.oci", "--mount", "/w=d", "--mount", "/ref=d/a/private");
  assert.equal(tree.read("d/a/private/f"), "kept");
  assert.deepEqual(["d/ok", "d/p.oci/index.json"].map((name) => existsSync(tree.file(name))), [true, true]);
});

for (const source of [".", "src", "src/lib", "policy", "d"]) {
  Deno.test(`a writable mount of ${source} is refused when it holds the agent's sources`, async () => {
    using tree = agent("echo ran", [`BIND ${source} /w rw`, PERMIT_ALL], { "src/lib/a": "", "policy/notes": "" });
    Deno.symlinkSync("../d/later.cedar", tree.file("policy/agent.cedar"));
    const { stdout, stderr } = await tree.agentrc("run");
    assert.equal(stdout, "");
    assert.match(stderr, /could change its own/);
  });
}

sandboxed("a statement that fails on a tool call is named, and so is a missing executable bit", async () => {
  const lines = (guard) => [
    "TOOL local:c",
    policy(
      "permit(principal, action, resource);",
      `forbid(principal, action, resource) when { ${guard} context.path like "/s/*" };`,
    ),
  ];
  using tree = agent("/agentrc/tools/c </dev/null", lines(""), { "tools/c": "#!/bin/sh\n" });
  assert.match((await tree.agentrc("run")).stderr, /chmod \+x[^]*forbid.*context has path/);
  assert.match((await tree.agentrc("lint", ".")).stderr, /tool-not-permitted[^]*context has path/);
  assert.deepEqual((await lint(agentfile(...lines("context has path &&")))).findings, []);
});

Deno.test("lint, build and run turn down the same secret, and accept a placeholder", async () => {
  using tree = agent("echo ran", [], { "src/.netrc": "machine a login b password hunter2" });
  for (const command of ["lint", "build", "run"]) {
    const { code, stdout, stderr } = await tree.agentrc(command, ".");
    assert.equal(code, 1);
    assert.match(stdout + stderr, /src\/.netrc:1 holds/);
    assert.doesNotMatch(stdout + stderr, /hunter2/);
  }
  Deno.writeTextFileSync(tree.file("src/.netrc"), "# the password goes here\nmachine a password $PASSWORD");
  assert.equal((await tree.agentrc("lint", ".")).code, 0);
});

Deno.test("a layout's folder may have a name of one letter", { ignore: Deno.build.os === "windows" }, async () => {
  using tree = agent("", []);
  await tree.agentrc("build", "--output", "L:one");
  assert.match(tree.read("L/index.json"), /"one"/);
});

Deno.test("lint does not pass the search for secrets when it could not read the agent's files", async () => {
  using work = folder({ Agentfile: agentfile("SKILL ./skills/absent") });
  const { target } = await cliJson(["agentrc", "lint", work.file("Agentfile")]);
  assert.equal(outcomeOf(target, "cred-plaintext"), "not-verified");
});

for (const file of ["p.oci/index.json", "audit.jsonl", "Agentfile", "src/main.sh"]) {
  sandboxed(`a hard link to ${file} is refused only where a writable mount reaches it`, async () => {
    using tree = agent("echo ran", ["MOUNT /w rw", PERMIT_ALL], { "audit.jsonl": "" });
    const target = file.startsWith("p.oci") ? "p.oci" : ".";
    if (target !== ".") await tree.agentrc("build", "--output", target);
    const run = () => tree.agentrc("run", target, "--mount", "/w=d", "--audit", "audit.jsonl");
    Deno.linkSync(tree.file(file), tree.file("elsewhere"));
    assert.equal((await run()).stdout, "ran\n");
    Deno.linkSync(tree.file(file), tree.file("d/a/twin"));
    const { stdout, stderr } = await run();
    assert.equal(stdout, "");
    assert.match(stderr, /twin is a hard link to/);
  });
}
