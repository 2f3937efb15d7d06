import assert from "node:assert/strict";
import { HAS_CASES, runCase } from "../support/cases.ts";

const CASES = {
  "skill-index-own-address": [0, /not verified[^]*--base-url/],
  "stale-index-absolute-url": [1, /error\[skill-index-digest/],
  "stale-index-passes-publisher": [1, /error\[skill-index-digest/],
  "a2a-card-at-old-path": [1, /404[^]*\/\.well-known\/agent\.json/],
};
for (const [name, [exitCode, pattern]] of Object.entries(CASES)) {
  Deno.test(`case ${name}`, { ignore: !HAS_CASES }, async () => {
    const { code, text } = await runCase(name);
    assert.match(text, pattern);
    assert.equal(code, exitCode, text);
  });
}
