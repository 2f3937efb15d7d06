import assert from "node:assert/strict";
import { unifiedDiff } from "../../src/document/unified_diff.ts";

Deno.test("a line that only gains a line after it is shown as unchanged", () => {
  const patch = unifiedDiff("f", "a\nb\n", [[{ start: 1, end: 1, text: "\nnew" }]]);
  assert.equal(patch, "--- a/f\n+++ b/f\n@@ -1,2 +1,3 @@\n a\n+new\n b\n");
});
