import assert from "node:assert/strict";
import { agreementTable, FORMATS, PAGE, TABLE } from "../support/agreement_table.ts";
import { agreementOf, checkSamples, HAS_CONSUMERS } from "../support/consumers.ts";

const ignore = !HAS_CONSUMERS;
const checked = {};
const samplesOf = (format) => checked[format] ??= checkSamples(format);
const namesOf = (samples) => samples.map(({ name }) => name).join("; ");

for (const format of Object.keys(FORMATS)) {
  Deno.test(`${format}: verdicts agree with those of makers and consumers`, { ignore }, async () => {
    const { refused, refusedByAll, accepted, missed, notFailed, wronglyFailed } = agreementOf(await samplesOf(format));
    assert.ok(refusedByAll.length > 0 && accepted.length > 0);
    assert.ok(missed.length * 100 <= refused.length, `nothing is said about: ${namesOf(missed)}`);
    assert.ok(notFailed.length * 5 <= refusedByAll.length, `no error for what all refuse: ${namesOf(notFailed)}`);
    assert.equal(namesOf(wronglyFailed), "");
  });
}

Deno.test("the manual gives the agreement that is measured", { ignore }, async () => {
  const [written] = TABLE.exec(Deno.readTextFileSync(PAGE));
  assert.equal(written, await agreementTable(samplesOf), "run: deno run -A tests/support/agreement_table.ts");
});
