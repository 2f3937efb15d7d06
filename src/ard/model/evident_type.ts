import { formatBy, formatOfData } from "../../artifacts/known_formats.ts";
import { isObject, type JsonObject } from "../../document/json/value.ts";
import { CATALOG_TYPE } from "./media_type.ts";

const GENERIC =
  /^(?:text\/(?:plain|(?:x-)?markdown|json)|application\/(?:(?:ld\+)?json|octet-stream|(?:x-)?g?zip))\s*(?:;|$)/i;

const CATALOG_ADDRESS = /\/(?:ai-catalog|ard)\.json$/i;

/** The standard type of what an entry with a generic type plainly holds, going by its file name or inline data. */
export function evidentType(type: string, { url, data }: JsonObject): string | undefined {
  if (!GENERIC.test(type)) return undefined;
  if (isObject(data)) return formatOfData(data)?.types[0];
  if (typeof url !== "string") return undefined;
  const path = url.split(/[?#]/, 1)[0].slice(-200);
  return CATALOG_ADDRESS.test(path) ? CATALOG_TYPE : formatBy("address", path)?.types[0];
}
