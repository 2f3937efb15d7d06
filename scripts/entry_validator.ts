import { _, Ajv } from "ajv";
import standalone from "ajv/dist/standalone/index.js";
import entrySchema from "../schemas/entry.schema.json" with { type: "json" };
import resultSchema from "../schemas/result.schema.json" with { type: "json" };
import { FORMATS } from "../src/document/json/formats.ts";

const HEADER = `// Generated from the entry and result schemas by "deno task generate". Do not edit.
// deno-lint-ignore-file
// @ts-nocheck: generated
import { FORMATS } from "../../document/json/formats.ts";
`;

/** The entry and result schemas as straight-line code. It only accepts or rejects; @cfworker/json-schema explains. */
export function entryValidator(): string {
  // Not its 2020-12 class, which tries every branch of an anyOf. This one refuses a keyword that it does not know.
  const ajv = new Ajv({
    validateSchema: false,
    formats: FORMATS,
    strictTypes: false,
    strictRequired: false,
    messages: false,
    inlineRefs: false,
    logger: false,
    // Code units for code points, which needs no helper at run time. For a minLength of 1 they are the same.
    unicode: false,
    unicodeRegExp: false,
    code: { source: true, esm: true, lines: true, formats: _`FORMATS` },
  });
  ajv.addSchema(withoutProse(entrySchema), "entry.schema.json");
  ajv.addSchema(withoutProse(resultSchema), "result.schema.json");
  const code = standalone.default(ajv, {
    acceptsEntry: "entry.schema.json",
    acceptsTerms: "entry.schema.json#/$defs/terms",
    acceptsResult: "result.schema.json",
  });
  // Nobody reads its descriptions of errors, and they are half of the code that each start has to parse.
  return `${HEADER}${code.replace(/\{instancePath[^\n]*,schemaPath:[^\n]*\}(?=\]?;$)/gm, "{}")}\n`;
}

/** Ajv copies the schema into its output. */
function withoutProse(schema: object): object {
  return JSON.parse(
    JSON.stringify(
      schema,
      (key, value) => ["title", "description"].includes(key) && typeof value === "string" ? undefined : value,
    ),
  );
}
