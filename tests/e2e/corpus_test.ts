import assert from "node:assert/strict";
import { join } from "node:path";
import { cli, HAS_SHARED, SHARED } from "../support/cli.ts";

const CORPUS = join(SHARED, "corpus", "ard");

function expectations() {
  const rows = Deno.readTextFileSync(join(CORPUS, "EXPECTED.tsv")).trim().split("\n").slice(1);
  return rows.map((row) => row.split("\t").slice(0, 2));
}

Deno.test("each real manifest gets the expected verdict", { ignore: !HAS_SHARED }, async () => {
  const expected = expectations();
  const { stdout } = await cli(["manifest", "--verbose", ...expected.map(([file]) => file)], { cwd: CORPUS });
  const verdicts = [...stdout.matchAll(/^(PASS|FAIL) {2}(\S+json):/gm)].map((
    [, verdict, file],
  ) => [file, verdict.toLowerCase()]);
  assert.equal(expected.length, 70);
  assert.deepEqual(verdicts, expected);
});
