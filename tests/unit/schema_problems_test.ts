import assert from "node:assert/strict";
import { schemaProblems } from "../../src/artifacts/schema_problems.ts";
import { SchemaExplainer } from "../../src/document/json/schema.ts";
import { ERROR } from "../support/engine.ts";

const text = { type: "string" };
const EXPLAINER = new SchemaExplainer({
  properties: {
    name: text,
    note: { $ref: "#/$defs/text" },
    items: text,
    tags: { items: text },
    properties: { additionalProperties: text },
    either: { properties: { a: text, b: text }, anyOf: [{ required: ["a"] }, { required: ["b"] }] },
  },
  allOf: [{ required: ["name"] }],
  $defs: { text },
});
const problemsOf = (changes, leniency) => schemaProblems(EXPLAINER, { name: "a", ...changes }, ERROR, "it", leniency);
const severitiesOf = (...args) => problemsOf(...args).map(({ severity = "error" }) => severity);
const LENIENT = { refusedBy: "the schema" };

Deno.test("null is a warning only for a member that may be left out", () => {
  for (const changes of [{ note: null }, { items: null }, { either: { a: null, b: "b" } }]) {
    assert.deepEqual(severitiesOf(changes, LENIENT), ["warning"]);
    assert.deepEqual(severitiesOf(changes), ["error"]);
  }
  const needed = [{ name: null }, { tags: [null] }, { properties: { a: null } }, { either: { a: null } }, { note: 1 }];
  for (const changes of needed) assert.deepEqual(severitiesOf(changes, LENIENT), ["error"], JSON.stringify(changes));
});

Deno.test("a tolerated fault names who refuses it, and keeps its cause", () => {
  const [warning, error] = problemsOf({ name: 1, note: 1 }, {
    ...LENIENT,
    tolerates: ({ path }) => path[0] === "name",
  });
  assert.equal(warning.message, "name is a number, but must be a string, so the schema refuses the file");
  assert.equal(warning.cause, problemsOf({ name: 1 })[0].cause);
  assert.equal(error.severity, undefined);
});
