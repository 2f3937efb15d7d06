import { format } from "@cfworker/json-schema";
import Ajv from "ajv";
import Ajv2020 from "ajv/dist/2020.js";
import * as fc from "fast-check";
import { join } from "node:path";
import { SHARED } from "./cli.ts";

/** Whether a makers' schema accepts a document. It is compiled at the first call, so a test that is skipped needs none. */
export function makersSchema(file, pointer = "") {
  let validate;
  return (document) => {
    if (!validate) {
      const schema = JSON.parse(Deno.readTextFileSync(join(SHARED, "consumers", "schemas", file)));
      const ajv = new (schema.$schema?.includes("2020-12") ? Ajv2020 : Ajv)({ strict: false, formats: { ...format } });
      validate = ajv.addSchema(schema, "makers").getSchema(`makers${pointer}`);
    }
    return validate(document);
  };
}

/** A copy of the document after edits of the form `{ path, value }` or `{ path, delete: true }`. */
export function edited(document, edits) {
  // Not structuredClone, which would keep an object that stands in two places as one.
  const holder = JSON.parse(JSON.stringify({ root: document }));
  for (const edit of edits) {
    const path = ["root", ...edit.path];
    const parent = path.slice(0, -1).reduce((at, step) => at?.[step], holder);
    // An earlier edit may have taken the place away.
    if (typeof parent !== "object" || parent === null) continue;
    if (Array.isArray(parent) && !(path.at(-1) <= parent.length)) continue;
    if (!edit.delete) parent[path.at(-1)] = structuredClone(edit.value);
    else if (Array.isArray(parent)) parent.splice(path.at(-1), 1);
    else delete parent[path.at(-1)];
  }
  return holder.root;
}

const ANY_VALUES = [null, true, 7, 1.5, "", "other", "two words", "/path", [], ["other"], [7], {}, { other: 7 }];

/** Every single edit, at any depth: a value replaced, stretched, wrapped or deleted, and a member added or renamed. */
export function everyEdit(value, moreValues = [], path = []) {
  const values = [...ANY_VALUES, ...moreValues, [value]];
  if (typeof value === "string") values.push(value.toUpperCase(), ` ${value}`, value.padEnd(300, "a"));
  const edits = values.map((each) => ({ path, value: each }));
  if (path.length > 0) edits.push({ path, delete: true });
  if (typeof value !== "object" || value === null) return edits;
  if (!Array.isArray(value)) {
    edits.push({ path: [...path, "unheardOf"], value: "other" });
    for (const key of Object.keys(value).filter((each) => /^[a-z]+[A-Z]/.test(each))) {
      const { [key]: moved, ...rest } = value;
      edits.push({ path, value: { ...rest, [key.replace(/[A-Z]/g, "_$&").toLowerCase()]: moved } });
    }
  }
  const children = Array.isArray(value) ? [...value.entries()] : Object.entries(value);
  return [...edits, ...children.flatMap(([step, child]) => everyEdit(child, moreValues, [...path, step]))];
}

/** For `property`: `{ edits, document }`, after one edit or up to `most`. `values` are tried beside the usual ones. */
export function mutationsOf(document, { values = [], most = 1 } = {}) {
  const all = everyEdit(document, values);
  const anyEdit = fc.noBias(fc.nat(all.length - 1)).map((index) => all[index]);
  return fc.array(anyEdit, { minLength: 1, maxLength: most })
    .map((edits) => ({ edits, document: edited(document, edits) }));
}
