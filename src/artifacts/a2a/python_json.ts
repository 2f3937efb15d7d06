import { isObject } from "../../document/json/value.ts";

/** What Python's json.dumps writes with sorted keys and no spaces: only printable ASCII, and the rest escaped. */
export function pythonJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(pythonJson).join(",")}]`;
  if (isObject(value)) {
    const keys = Object.keys(value).sort(byCodePoint);
    return `{${keys.map((key) => `${pythonJson(key)}:${pythonJson(value[key])}`).join(",")}}`;
  }
  if (typeof value === "number") return pythonFloat(value);
  return JSON.stringify(value).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

function byCodePoint(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}

/** A card has numbers only inside free-form values, which Protocol Buffers holds as floats. */
function pythonFloat(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e16 || (size > 0 && size < 1e-4)) {
    return value.toExponential().replace(/(e[+-])(\d)$/, (_, sign, digit) => `${sign}0${digit}`);
  }
  return Number.isInteger(value) ? `${value}.0` : String(value);
}
