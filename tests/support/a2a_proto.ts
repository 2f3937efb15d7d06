import { join } from "node:path";
import { isObject } from "../../src/document/json/value.ts";
import { SHARED } from "./cli.ts";

const FIELD = /^( +)(repeated |optional |map<string, )?([\w.]+)>? (\w+) = \d+(.*);/gm;
let messages;

function readMessages() {
  const proto = Deno.readTextFileSync(join(SHARED, "consumers", "schemas", "a2a-1.0.1.proto"));
  return new Map([...proto.matchAll(/^message (\w+) \{$(.*?)^\}/gms)].map(([, message, body]) => [
    message,
    [...body.matchAll(FIELD)].map(([, indent, label, type, name, options]) => ({
      names: [name.replace(/_(.)/g, (_, letter) => letter.toUpperCase()), name],
      type,
      isList: label === "repeated ",
      isMap: label?.startsWith("map"),
      isChoice: indent.length > 2,
      isRequired: options.includes("REQUIRED"),
    })),
  ]));
}

/** Whether a value is the JSON form of a message of the makers' proto, with every required field set. */
export function protoAccepts(value, type = "AgentCard") {
  if (type === "string") return typeof value === "string";
  if (type === "bool") return typeof value === "boolean";
  if (!isObject(value)) return false;
  if (type === "google.protobuf.Struct") return true;
  const fields = (messages ??= readMessages()).get(type);
  const valueOf = ({ names }) => value[names[0]] ?? value[names[1]];
  if (fields.filter((field) => field.isChoice && valueOf(field) != null).length > 1) return false;
  return fields.every((field) => fieldAccepts(field, valueOf(field)));
}

function fieldAccepts({ type, isList, isMap, isRequired }, value) {
  if (value == null || (value === "" && isRequired)) return !isRequired;
  if (!isList && !isMap) return protoAccepts(value, type);
  if (isList ? !Array.isArray(value) : !isObject(value)) return false;
  const items = Object.values(value);
  return (items.length > 0 || !isRequired) && items.every((item) => protoAccepts(item, type));
}
