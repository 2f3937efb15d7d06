import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { runShell } from "../../src/io/shell.ts";

function isRunning(pid) {
  const { stdout } = new Deno.Command("ps", { args: ["-o", "stat=", "-p", pid.trim()] }).outputSync();
  return /^\s*[^Z\s]/.test(new TextDecoder().decode(stdout));
}

/** A process that was killed may take a moment to go. The wait is far shorter than the life of one that was not. */
async function ends(pid) {
  for (let tries = 0; tries < 100 && isRunning(pid); tries++) await sleep(100);
  return !isRunning(pid);
}

Deno.test("a command's input, outputs and exit code are carried", async () => {
  const run = await runShell("cat; echo why >&2; exit 4", { timeoutSeconds: 60, input: "hello" });
  assert.deepEqual([run.exitCode, run.printed, run.failure], [4, "hello\nwhy\n", "it exited with 4: why"]);
});

Deno.test("children are stopped when a command exits, and when it runs out of time", async () => {
  for (const [rest, timeoutSeconds, ending] of [["", 60, "exited"], ["; wait", 1, "timed-out"]]) {
    const run = await runShell(`sleep 600 & echo $!${rest}`, { timeoutSeconds });
    assert.equal(run.ending, ending);
    assert.match(run.printed, /^\d+/);
    assert.ok(await ends(run.printed));
  }
});

Deno.test("endless output stops a command", async () => {
  const { ending, stdout } = await runShell("yes", { timeoutSeconds: 60 });
  assert.equal(ending, "too-much-output");
  assert.ok(stdout.length <= 16 * 1024 * 1024);
});
