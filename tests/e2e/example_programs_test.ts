import assert from "node:assert/strict";
import { cliJson, ruleIds } from "../support/cli.ts";

for (const program of ["examples/consumer.mjs {site}", "examples/client.mjs {registry}"]) {
  Deno.test(`${program} conforms when it is run as a program`, async () => {
    const command = `"${Deno.execPath()}" run -A ${program}`;
    const { code, target } = await cliJson(["consumer", "--impl", command, "--timeout", "60"]);
    assert.deepEqual([code, ruleIds(target)], [0, []]);
  });
}
