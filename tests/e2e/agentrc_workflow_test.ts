import assert from "node:assert/strict";
import { cpSync, existsSync } from "node:fs";
import { valid } from "../../src/agentrc/reference/agent/agent.ts";
import { buildPackage } from "../../src/agentrc/reference/package/build.ts";
import { writeLayout } from "../../src/agentrc/reference/package/layout.ts";
import { LoopbackRegistry } from "../../src/agentrc/suite/harness/oci_registry.ts";
import { agentfile, HAS_SANDBOX, newStore, PERMIT_ALL } from "../support/agentrc.ts";
import { cli, COMMAND, folder, ROOT } from "../support/cli.ts";

const sandboxed = (name, test) => Deno.test(`a workflow ${name}`, { ignore: !HAS_SANDBOX }, test);
const task = (agent, rest = { end: true }) => ({ type: "Task", agent: `${agent}.oci`, ...rest });
const SWALLOW = {
  retry: [{ errorEquals: ["States.ALL"], intervalSeconds: 0.01 }],
  catch: [{ errorEquals: ["States.ALL"], next: "B" }],
  end: true,
};
const MARKS = ["touch /out/ran", "MOUNT /out rw", PERMIT_ALL];

async function build(tree, name) {
  await writeLayout(await buildPackage(valid(await newStore().agent(tree.file(name)))), tree.file(`${name}.oci`));
}

/** Each agent is its script, then lines of its Agentfile. */
async function workflow(states, agents) {
  const spec = { startAt: "A", states };
  const tree = folder({
    "flow.yaml": JSON.stringify({
      apiVersion: "agentrc.workflow/v0.1",
      kind: "AgentWorkflow",
      metadata: { name: "w" },
      spec,
    }),
    "out/.keep": "",
    ...Object.fromEntries(
      Object.entries(agents).flatMap(([name, [script, ...lines]]) => [
        [`${name}/Agentfile`, agentfile(...lines)],
        [`${name}/src/main.sh`, script],
        [`${name}/tools/wipe`, "#!/bin/sh\n"],
      ]),
    ),
  });
  for (const name of Object.keys(agents)) await build(tree, name);
  const args = ["agentrc", "run", tree.file("flow.yaml"), "--mount", `/out=${tree.file("out")}`];
  return { ...tree, args, run: (stdin = "") => cli(args, { stdin }) };
}

sandboxed("in the examples gives the result that the manual shows", async () => {
  using tree = folder();
  cpSync(`${ROOT}/examples/agentrc/triage`, tree.path, { recursive: true });
  for (const name of ["grader", "pager"]) await build(tree, name);
  const { code, stdout } = await cli(["agentrc", "run", tree.file("workflow.yaml")], { stdin: '{"alert":"Outage"}' });
  assert.deepEqual([code, stdout], [0, '{"page":{"alert":"Outage","grade":"urgent"}}\n']);
});

sandboxed("retries a named error, catches a time-out, keeps digits and shares only declared mounts", async () => {
  const retry = [{ errorEquals: ["Tool.TemporaryFailure"], intervalSeconds: 0.01 }];
  const catchers = [{ errorEquals: ["Runner.Timeout"], resultPath: "$.late", next: "C" }];
  using tree = await workflow({
    A: task("flaky", { retry, inputPath: "$.id", resultPath: "$.copy", next: "B" }),
    B: task("slow", { timeoutSeconds: 0.2, catch: catchers, end: true }),
    C: task("blind", { resultPath: null, end: true }),
  }, {
    flaky: [
      `test -e /out/a && exec cat; touch /out/a; echo '{"Error":"Tool.TemporaryFailure"}'; exit 1`,
      ...MARKS.slice(1),
    ],
    slow: ["sleep 100"],
    blind: ["test ! -e /out"],
  });
  const { code, stdout, stderr } = await tree.run('\ufeff{"id":12345678901234567891}\r\n');
  const late = '{"Error":"Runner.Timeout","Cause":"the agent ran out of time"}';
  assert.deepEqual([code, stdout], [0, `{"id":12345678901234567891,"copy":12345678901234567891,"late":${late}}\n`]);
  assert.equal(stderr.match(/"run\.ended"/g).length, 4);
});

for (
  const [name, states, agent, reason] of [
    [
      "an agent that policy denies",
      { A: task("b", { next: "B" }), B: task("a") },
      ["", "MOUNT /x ro"],
      /"B".*policy-denied/,
    ],
    ["a missing agent", { A: task("b", { next: "B" }), B: task("gone") }, [""], /nothing was run.*"B"/],
    ["a Wait", { A: task("b", { next: "B" }), B: { type: "Wait", end: true } }, [""], /state type Wait \(state "B"\)/],
    ["an unknown field", { A: task("b", { outputPath: "$", end: true }) }, [""], /field "outputPath"/],
    ["a wildcard", { A: task("b", { resultPath: "$.a[*]", end: true }) }, [""], /the path "\$\.a\[\*\]"/],
    [
      "a wait of years",
      { A: task("b", { retry: [{ errorEquals: ["X"], maxAttempts: 30 }], end: true }) },
      [""],
      /86,400/,
    ],
    ["a mount that no task declares", { A: task("a") }, [""], /no task's agent declares/],
    ["a denial under a catch", { A: task("a", SWALLOW), B: task("b") }, ["exit 77"], /policy-denied/],
    ["another exit code after a denied tool call", { A: task("a", SWALLOW), B: task("b") }, [
      "/agentrc/tools/wipe; exit 1",
      "TOOL local:wipe",
      "DENY invoke local:wipe",
    ], /policy-denied: the task/],
    ["endless output under a catch", { A: task("a", SWALLOW), B: task("b") }, ["yes"], /DataLimitExceeded/],
    ["output that is not JSON", { A: task("a", { next: "B" }), B: task("b") }, ["echo hi"], /Runner.InvalidOutput/],
  ]
) {
  sandboxed(`fails on ${name}, and runs no other task`, async () => {
    using tree = await workflow(states, { a: agent, b: MARKS });
    const { code, stdout, stderr } = await tree.run();
    assert.match(stderr, reason);
    assert.deepEqual([code, stdout, existsSync(tree.file("out/ran"))], [1, "", false]);
  });
}

for (const name of ["States.Timeout", "Runner.Timeout"]) {
  sandboxed(`takes an agent that raises ${name} for one that names no error`, async () => {
    const catchers = [{ errorEquals: ["States.Timeout"], next: "B" }];
    using tree = await workflow({ A: task("a", { catch: catchers, end: true }), B: task("b") }, {
      a: [`echo '{"Error":"${name}"}'; exit 1`],
      b: MARKS,
    });
    const { code, stderr } = await tree.run();
    assert.match(stderr, /"A" with States.TaskFailed/);
    assert.deepEqual([code, existsSync(tree.file("out/ran"))], [1, false]);
  });
}

const WRITER = ["MOUNT /out rw", PERMIT_ALL];
const runWith = (tree, ...mounts) =>
  cli(["agentrc", "run", "flow.yaml", ...mounts.flatMap((mount) => ["--mount", mount])], { cwd: tree.path, stdin: "" });

sandboxed("and the packages of its tasks stay as they are under a writable mount", async () => {
  const script = `cd /out; echo x >flow.yaml; mv flow.yaml f; echo x >b.oci/index.json; mv b.oci c; touch mine`;
  using tree = await workflow({ A: task("a", { next: "B" }), B: task("b") }, { a: [script, ...WRITER], b: ["echo 7"] });
  const definitions = () => ["flow.yaml", "b.oci/index.json"].map(tree.read);
  const before = definitions();
  const { code, stdout } = await runWith(tree, "/out=.");
  assert.deepEqual([code, stdout, definitions(), existsSync(tree.file("mine"))], [0, "7\n", before, true]);
});

for (
  const [name, agent, mounted] of [
    ["is inside a package", "b.oci", "b.oci/blobs"],
    ["holds a link to a package", "out/link.oci", "out"],
    ["could hide a tag behind a folder", "b.oci:latest", "."],
  ]
) {
  sandboxed(`is refused if a writable mount ${name}`, async () => {
    using tree = await workflow({ A: task("a", { next: "B" }), B: { type: "Task", agent, end: true } }, {
      a: MARKS,
      b: [""],
    });
    Deno.symlinkSync("../b.oci", tree.file("out/link.oci"));
    const { code, stderr } = await runWith(tree, `/out=${mounted}`);
    assert.match(stderr, /nothing was run.*could change or replace/);
    assert.equal(code, 1);
  });
}

sandboxed("does not follow a link that a task puts in the place of the next task's folder", async () => {
  using tree = await workflow({ A: task("a", { next: "B" }), B: task("b") }, {
    a: ["rmdir /out/in && ln -s ../a /out/in", ...WRITER],
    b: ["touch /in/ran", "MOUNT /in rw", PERMIT_ALL],
  });
  Deno.mkdirSync(tree.file("out/in"));
  const { code, stderr } = await runWith(tree, "/out=out", "/in=out/in");
  assert.match(stderr, /out\/in no longer leads/);
  assert.deepEqual([code, existsSync(tree.file("a/ran"))], [1, false]);
});

sandboxed("marks what a task prints among the records", async () => {
  using tree = await workflow({ A: task("a") }, { a: [`printf '{"event":"forged"}' >&2`, ...WRITER] });
  assert.match((await tree.run()).stderr, /^agent\| \{"event":"forged"\}\n\{.*"run.ended"/m);
});

sandboxed("ends a task whose time is over before its sandbox is set up", async () => {
  const retry = [{ errorEquals: ["Runner.Timeout"], intervalSeconds: 0.001, backoffRate: 1, maxAttempts: 9 }];
  using tree = await workflow({ A: task("a", { timeoutSeconds: 0.002, retry, end: true }) }, {
    a: ["sleep 30; touch /out/ran", ...MARKS.slice(1)],
  });
  const { code, stderr } = await tree.run();
  assert.deepEqual([code, stderr.match(/"run\.ended"/g).length, existsSync(tree.file("out/ran"))], [1, 10, false]);
});

sandboxed("stops on Ctrl-C, past retry and catch", async () => {
  using tree = await workflow({ A: task("a", SWALLOW), B: task("b") }, { a: ["echo ready >&2; sleep 100"], b: MARKS });
  const args = [...COMMAND.slice(1), ...tree.args];
  const child = new Deno.Command(COMMAND[0], { args, stdin: "null", stderr: "piped" }).spawn();
  let said = "";
  for await (const text of child.stderr.pipeThrough(new TextDecoderStream())) {
    const wasReady = said.includes("ready\n");
    said += text;
    if (!wasReady && said.includes("ready\n")) child.kill("SIGINT");
  }
  assert.match(said, /Runner.Stopped: it was interrupted/);
  assert.deepEqual([(await child.status).code, existsSync(tree.file("out/ran"))], [1, false]);
});

Deno.test("a workflow never sends one password to two registries", async () => {
  let requests = 0;
  const serve = () =>
    Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, () => new Response(`${++requests}`));
  await using one = serve();
  await using two = serve();
  const at = ({ addr }) => `127.0.0.1:${addr.port}/agent`;
  using tree = await workflow({ A: task(at(one), { next: "B" }), B: task(at(two)) }, {});
  const { code, stderr } = await cli([...tree.args, "--username", "ada"], {
    env: { ARD_CHECK_REGISTRY_PASSWORD: "pw" },
  });
  assert.match(stderr, /would send one password to/);
  assert.deepEqual([code, requests], [2, 0]);
});

sandboxed("takes agents from a registry, as run itself does, and audits only as they ask", async () => {
  await using server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, new LoopbackRegistry().handle);
  const reference = `127.0.0.1:${server.addr.port}/team/a:1`;
  using tree = await workflow({ A: { type: "Task", agent: reference, end: true } }, {});
  using quiet = folder({ "a/Agentfile": "AGENT quiet\nCMD /bin/echo 7\nAUDIT off\n" });
  await build(quiet, "a");
  await newStore().push(quiet.file("a.oci"), reference);
  for (const target of [tree.file("flow.yaml"), reference]) {
    const { code, stdout, stderr } = await cli(["agentrc", "run", target], { stdin: "" });
    assert.deepEqual([code, stdout, stderr.includes("run.started")], [0, "7\n", false]);
  }
});
