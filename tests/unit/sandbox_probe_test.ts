import assert from "node:assert/strict";
import { folder, runProgram } from "../support/cli.ts";

const SANDBOX = import.meta.resolve("../../src/agentrc/reference/runner/sandbox.ts");

// In a process of its own, because tests that run side by side share PATH.
Deno.test("bubblewrap is tried until it has worked, and no more after that", async () => {
  using bin = folder();
  const worksOnlyTheSecondTime = 'read tries < "$0.tries"; echo $((tries + 1)) > "$0.tries"; [ "$tries" = 1 ]';
  Deno.writeTextFileSync(bin.file("bwrap"), `#!/bin/sh\n${worksOnlyTheSecondTime}\n`, { mode: 0o755 });
  Deno.writeTextFileSync(bin.file("bwrap.tries"), "0\n");
  const script = `import { whyNoSandbox } from "${SANDBOX}";
    for (let time = 0; time < 3; time++) console.log(await whyNoSandbox() ? "broken" : "works");`;
  const { stdout } = await runProgram([Deno.execPath(), "eval", script], { env: { PATH: bin.path } });
  assert.deepEqual([stdout, bin.read("bwrap.tries")], ["broken\nworks\nworks\n", "2\n"]);
});
