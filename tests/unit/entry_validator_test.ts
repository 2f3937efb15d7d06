import assert from "node:assert/strict";
import * as fc from "fast-check";
import { acceptsEntry, acceptsTerms } from "../../src/ard/manifest/entry_validator.generated.ts";
import { CORE_TERMS } from "../../src/ard/manifest/terms.ts";
import { ARD_SCHEMAS } from "../../src/ard/schemas.ts";
import { FORMATS } from "../../src/io/json/formats.ts";
import { anyEntry } from "../support/entries.ts";
import { property } from "../support/property.ts";

const explainer = ARD_SCHEMAS.explainer("entry");

property("the generated validator and the explaining one agree, on an entry and on each term", [
  fc.oneof({ weight: 20, arbitrary: anyEntry }, fc.jsonValue()),
], (entry) => {
  const faults = explainer.faults(entry);
  assert.equal(acceptsEntry(entry), faults.length === 0);
  for (const term of [...CORE_TERMS].filter((each) => entry?.[each] !== undefined)) {
    assert.equal(acceptsTerms({ [term]: entry[term] }), !faults.some(({ path }) => path[0] === term), term);
  }
}, { runs: 5000 });

const formats = {
  "uri": {
    good: [
      "urn:a:b",
      "https://u:p@example.com:8443/a%20b?c=/d#e?",
      "https://[2001:db8::1]/",
      "x://[v1.a]",
      "file:///a",
    ],
    bad: ["", "/a", "//example.com", "1x:a", "https://a b", "https://a/%2", "https://[::g]/", "https://a:b/", "x:é"],
  },
  "date": { good: ["2028-02-29", "2026-12-31"], bad: ["2026-02-29", "2026-04-31", "2026-1-01", "2026-01-01T"] },
  "date-time": {
    good: ["2026-08-26t09:30:00.5z", "2026-12-31T23:59:60Z", "2027-01-01T00:59:60+01:00"],
    bad: ["2026-08-26T09:30:00", "2026-08-26T24:00:00Z", "2026-08-26T09:30:60Z", "2026-02-30T09:30:00Z"],
  },
};
for (const [name, { good, bad }] of Object.entries(formats)) {
  Deno.test(`the format ${name} takes what its RFC allows, and nothing else`, () => {
    // Twice each, since the last answer is remembered.
    const texts = [...good, ...bad].flatMap((text) => [text, text]);
    assert.deepEqual([...new Set(texts.filter((text) => FORMATS[name](text)))], good);
  });
}
