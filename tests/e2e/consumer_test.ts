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
