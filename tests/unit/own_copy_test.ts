import assert from "node:assert/strict";
import { isOwnCopy } from "../../src/cli/input/own_copy.ts";
import { folder, ROOT } from "../support/cli.ts";

Deno.test("only this repository counts as a copy of ard-check", () => {
  using others = folder({
    "theirs/action.yml": "name: ard-check-wrapper\n",
    "theirs/examples/ard.json": "{}",
    "namesake/action.yml": "name: ard-check\n",
    "crlf/action.yml": "name: ard-check\r\n",
    "crlf/examples/ard.json": "{}",
  });
  const folders = [ROOT, ...["crlf", "theirs", "namesake"].map((name) => others.file(name))];
  assert.deepEqual(folders.map(isOwnCopy), [true, true, false, false]);
});
