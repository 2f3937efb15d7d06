import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { assessReader } from "../../src/ard/consumer/reader/assess.ts";
import { OPTIONAL_RULES, READER_RULES } from "../../src/ard/consumer/reader/rules.ts";
import { judge } from "../../src/engine/verdict.ts";

const SCRIPT = fileURLToPath(new URL("../support/site_reader.mjs", import.meta.url));
const OPTIONAL = Object.values(OPTIONAL_RULES).map(({ id }) => id);
const REQUIRED = READER_RULES.map(({ id }) => id).filter((id) => !OPTIONAL.includes(id));

const reader = (habits) => `"${Deno.execPath()}" run -A --no-config "${SCRIPT}" {site} ${habits}`;
const assess = async (command, only, timeoutSeconds = 60) =>
  judge(await assessReader(command, { timeoutSeconds, only: only && new Set(only) }));
const found = ({ findings }) => findings.map(({ rule, severity }) => `${severity} ${rule.id}`);
const withOutcome = ({ checks }, wanted) =>
  checks.filter(({ outcome }) => outcome === wanted).map(({ rule }) => rule.id);

Deno.test("a consumer that does only what is required, for one type, is clean", async () => {
  const result = await assess(reader("mcp-only"));
  assert.deepEqual(found(result), []);
  assert.deepEqual(withOutcome(result, "passed"), REQUIRED);
  assert.deepEqual(withOutcome(result, "not-offered"), OPTIONAL);
  assert.equal(result.standing, "conforming");
});

for (
  const [habit, finding] of Object.entries({
    "silent": "error consumer-prints",
    "predecessor-only": "error consumer-well-known",
    "no-link": "error consumer-link",
    "drops-context": "error consumer-context",
    "needs-context": "error consumer-context",
    "strict-root": "warning consumer-root-members",
    "needs-version": "warning consumer-root-members",
    "strict-terms": "warning consumer-unknown-terms",
    "strict-type": "warning consumer-unknown-type",
  })
) {
  Deno.test(`the habit ${habit} draws only ${finding}`, async () => {
    const result = await assess(reader(habit), REQUIRED);
    assert.deepEqual(found(result), [finding]);
    assert.doesNotMatch(result.findings[0].cause ?? result.findings[0].message, /127\.0|urn:/);
  });
}

Deno.test("optional sources pass when they are read, and draw a note when they are only fetched", async () => {
  assert.deepEqual(withOutcome(await assess(reader("optional"), OPTIONAL), "passed"), ["consumer-prints", ...OPTIONAL]);
  assert.deepEqual(
    found(await assess(reader("optional forgetful"), OPTIONAL)),
    OPTIONAL.filter((id) => id !== "consumer-in-page").map((id) => `note ${id}`),
  );
});

Deno.test("a command that fails or hangs is run once, and passes nothing", async () => {
  for (const [command, seconds, words] of [["exit 3", 60, /exited with 3/], ["sleep 60", 0.1, /did not end/]]) {
    const result = await assess(`${command} # {site}`, undefined, seconds);
    assert.match(result.findings[0].message, words);
    assert.deepEqual(withOutcome(result, "passed"), []);
    assert.deepEqual([result.extent, result.verdict, result.standing], ["on 1 site", "fail", "not-verified"]);
  }
});
