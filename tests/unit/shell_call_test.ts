import assert from "node:assert/strict";
import { shellCall } from "../../src/io/shell.ts";

Deno.test("a command with quotes reaches each system's shell as it was typed", () => {
  const command = '"my tool" --mode "a b"';
  assert.deepEqual(shellCall(command, "linux").args, ["-c", command]);
  assert.deepEqual(shellCall(command, "windows"), {
    shell: "cmd",
    args: ["/d", "/s", "/c", '""my tool" --mode "a b""'],
    windowsRawArguments: true,
  });
});
