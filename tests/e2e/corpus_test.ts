import assert from "node:assert/strict";
import { join } from "node:path";
import { cli, HAS_SHARED, SHARED } from "../support/cli.ts";

const CORPUS = join(SHARED, "corpus", "ard");

function expectations() {
  const rows = Deno.readTextFileSync(join(CORPUS, "EXPECTED.tsv")).trim().split("\n").slice(1);
  return rows.map((row) => row.split("\t").slice(0, 2));
}

Deno.test("each real manifest gets a verdict", { ignore: !HAS_SHARED }, async () => {
  const { stdout } = await cli(["manifest", ...expectations().map(([file]) => file)], { cwd: CORPUS });
  assert.equal(stdout.match(/^(PASS|FAIL) {2}\d+\..*json:/gm).length, 70);
});
