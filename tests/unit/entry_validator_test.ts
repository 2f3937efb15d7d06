import assert from "node:assert/strict";
import * as fc from "fast-check";
import { acceptsEntry, acceptsResult, acceptsTerms } from "../../src/ard/manifest/entry_validator.generated.ts";
import { CORE_TERMS } from "../../src/ard/manifest/terms.ts";
import { ARD_SCHEMAS } from "../../src/ard/model/schemas.ts";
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

const resultTerms = fc.record({
  score: fc.constantFrom(0, 100, 50, -1, 101, 0.5, "1", null),
  source: fc.constantFrom("https://example.com", "", 1, null),
}, { requiredKeys: [] });
const anyResult = fc.tuple(anyEntry, resultTerms).map(([entry, terms]) => ({ ...entry, ...terms }));

property("the generated validator and the explaining one agree on a search result", [
  fc.oneof({ weight: 20, arbitrary: anyResult }, fc.jsonValue()),
], (result) => {
  assert.equal(acceptsResult(result), ARD_SCHEMAS.explainer("result").faults(result).length === 0);
}, { runs: 2000 });
