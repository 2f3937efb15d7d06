import assert from "node:assert/strict";
import { agentfile, HAS_SANDBOX, PERMIT_ALL } from "../support/agentrc.ts";
import { COMMAND, findProgram, folder, runProgram } from "../support/cli.ts";

const sandboxed = (name, test) => Deno.test(name, { ignore: !HAS_SANDBOX }, test);
const RUN = `${COMMAND.map((word) => `'${word}'`).join(" ")} agentrc run a`;
const FORGED = '{"event":"forged"}';
const GENUINE = ["run.requested", "run.started", "run.ended"];

const agent = (script, ...lines) =>
  folder({ "a/Agentfile": agentfile(...lines), "a/src/main.sh": script, "out/.keep": "" });
const inShell = (line, { path }) => runProgram(["sh", "-c", line], { cwd: path });
const eventsIn = (log) => log.match(/^\{.*/gm).map((line) => JSON.parse(line).event);

for (const rest of ["2>&1", "--audit /dev/stdout", "--audit log >>log 2>&1; cat log"]) {
  sandboxed(`an agent can neither forge nor hide a record with ${rest}`, async () => {
    const text = `${FORGED}\\n\\r${FORGED}\\033[G\\342\\200\\250${FORGED}\\nard-check: forged\\nunfinished`;
    using tree = agent(`printf '${text}' >&2; printf '${text}'`);
    const { stdout } = await inShell(`${RUN} ${rest}`, tree);
    assert.deepEqual(eventsIn(stdout), GENUINE);
    assert.match(stdout, /^agent\| unfinished$/m);
    assert.ok(!stdout.includes("\x1b") && !stdout.includes("\nard-check: forged"));
  });
}

sandboxed("a stream without records carries the agent's output unchanged", async () => {
  using tree = agent("printf 'a\\r\\033'; printf 'b\\r\\033' >&2");
  const mixed = await inShell(RUN, tree);
  assert.deepEqual([mixed.stdout, eventsIn(mixed.stderr)], ["a\r\x1b", GENUINE]);
  assert.match(mixed.stderr, /^agent\| b$/m);
  assert.ok((await inShell(`${RUN} --audit log`, tree)).stderr.endsWith("\nb\r\x1b"));
  Deno.writeTextFileSync(tree.file("a/Agentfile"), agentfile().replace("basic", "off"));
  assert.ok((await inShell(RUN, tree)).stderr.endsWith("\nb\r\x1b"));
});

Deno.test("an agent reads a terminal with records, and cannot write to it", {
  ignore: !HAS_SANDBOX || !findProgram("script"),
}, async () => {
  using tree = agent(`read word; echo "got $word"; echo '${FORGED}' >&0; true`);
  const { stdout } = await runProgram(["script", "-qc", RUN, "/dev/null"], { cwd: tree.path, stdin: "hello\n" });
  assert.deepEqual(eventsIn(stdout), GENUINE);
  assert.match(stdout, /^agent\| got hello/m);
});

for (const rest of ["2>out/log; cat out/log >&2", "--audit out/link"]) {
  sandboxed(`a writable mount may not reach the records of ${rest}`, async () => {
    using tree = agent("echo ran", "MOUNT /out rw", PERMIT_ALL);
    Deno.symlinkSync("../log", tree.file("out/link"));
    const { stdout, stderr } = await inShell(`${RUN} --mount /out=out ${rest}`, tree);
    assert.match(stderr, /audit-unavailable: the agent could rewrite \S+ through/);
    assert.equal(stdout, "");
  });
}
