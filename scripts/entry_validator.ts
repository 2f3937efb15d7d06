import { _, Ajv2020 } from "ajv/dist/2020.js";
import standalone from "ajv/dist/standalone/index.js";
import entrySchema from "../schemas/entry.schema.json" with { type: "json" };
import { FORMATS } from "../src/io/json/formats.ts";

const HEADER = `// Generated from schemas/entry.schema.json by "deno task generate". Do not edit.
// deno-lint-ignore-file
// @ts-nocheck: generated
import { FORMATS } from "../../io/json/formats.ts";
`;

/** The entry schema as straight-line code. It only accepts or rejects; @cfworker/json-schema explains. */
export function entryValidator(): string {
  const ajv = new Ajv2020({
    formats: FORMATS,
    strictTypes: false,
    strictRequired: false,
    allErrors: true,
    messages: false,
    logger: false,
    // Code units for code points, which needs no helper at run time. For a minLength of 1 they are the same.
    unicode: false,
    unicodeRegExp: false,
    code: { source: true, esm: true, lines: true, formats: _`FORMATS` },
  });
  return `${HEADER}${standalone.default(ajv, ajv.compile(withoutProse(entrySchema)))}\n`;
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
