import assert from "node:assert/strict";
import { join } from "node:path";
import { GENERATED } from "../../scripts/generate.ts";
import { ROOT } from "../support/cli.ts";

for (const [path, make] of Object.entries(GENERATED)) {
  Deno.test(`${path} has not drifted`, async () => {
    assert.ok(Deno.readTextFileSync(join(ROOT, path)) === await make(), "run: deno task generate");
  });
}
