import assert from "node:assert/strict";
import manifest from "../../package.json" with { type: "json" };

const read = (path) => Deno.readTextFileSync(new URL(`../../${path}`, import.meta.url));

Deno.test("the npm package and the action run the Deno that the gate tests", () => {
  const denoIn = (text) => /\bdeno@([\d.]+)/.exec(text)[1];
  const versions = [
    denoIn(manifest.scripts.prepare),
    denoIn(read("action.yml")),
    ...Object.values(manifest.optionalDependencies),
  ];
  assert.deepEqual([...new Set(versions)], [denoIn(read(".ci/run"))]);
});
