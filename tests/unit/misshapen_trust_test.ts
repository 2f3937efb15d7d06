import assert from "node:assert/strict";
import { isCovered } from "../../src/artifacts/trust/coverage.ts";

Deno.test("a signed trust manifest in the wrong wrapping still protects its entry from repairs", () => {
  const shapes = [
    (one) => ({ trustManifest: [one] }),
    (one) => ({ trustManifest: [null, [one]] }),
    (one) => ({ trustManifests: one }),
    (one) => ({ trustManifests: [[one]] }),
  ];
  for (const shape of shapes) {
    assert.equal(isCovered(shape({ signature: "a..b" }), ["tags"], "entry"), true);
    assert.equal(isCovered(shape({ identity: "did:web:example.com" }), ["tags"], "entry"), false);
  }
});
