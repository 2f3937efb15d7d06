import assert from "node:assert/strict";
import { join } from "node:path";
import { cli, ROOT } from "../support/cli.ts";

Deno.test("the example consumer passes, and a silent command fails", async () => {
  const example = `"${Deno.execPath()}" run -A --no-config "${join(ROOT, "examples", "consumer.mjs")}" {site}`;
  const passed = await cli(["consumer", "--impl", example, "--only", "consumer-link", "--timeout", "60"]);
  assert.equal(passed.code, 0, passed.stdout + passed.stderr);
  const silent = await cli(["consumer", "--impl", "true {site}"]);
  assert.equal(silent.code, 1);
  assert.match(silent.stdout + silent.stderr, /consumer-prints/);
});

Deno.test("a credential that the command is handed reaches no report", async () => {
  const command = 'echo "$SEARCH_API_TOKEN" --api-key k7Qm2xVb9LpZ {site}';
  for (const format of ["text", "json"]) {
    const { stdout, stderr } = await cli(["consumer", "--impl", command, "--format", format], {
      env: { SEARCH_API_TOKEN: "t4Rw8nYc3JdH" },
    });
    assert.match(stdout + stderr, /output: .{0,2}\*\*\* --api-key \*\*\*/);
    assert.doesNotMatch(stdout + stderr, /k7Qm2xVb9LpZ|t4Rw8nYc3JdH/);
  }
});
