import type { Problem } from "../../document/document.ts";
import { kindOf, number, quote } from "../../text/phrases.ts";

export const LONGEST_NAME = 64;
export const LONGEST_DESCRIPTION = 1024;

/** What is wrong with one value, whether it stands in front matter or in an index. */
export type FieldFlaw = Pick<Problem, "message" | "fix" | "severity" | "cause">;

export function textFault(key: string, value: unknown, longest: number): FieldFlaw | undefined {
  const fix = `write a text of 1 to ${number(longest)} characters`;
  if (value === null || (typeof value === "string" && value.trim() === "")) return { message: `${key} is empty`, fix };
  if (typeof value !== "string") return { message: `${key} is ${kindOf(value)}, but must be a string`, fix };
  const { length } = value.length > longest ? Array.from(value) : value;
  if (length <= longest) return undefined;
  return {
    message: `${key} has ${number(length)} characters, but may have at most ${number(longest)}`,
    cause: `${key} is too long`,
    fix: `shorten it by ${number(length - longest)}`,
  };
}

export function nameFault(name: unknown): FieldFlaw | undefined {
  const fault = textFault("name", name, LONGEST_NAME);
  if (fault || typeof name !== "string") return fault;
  if (/^[a-z0-9]+(?:-[a-z0-9]+)*$/.test(name)) return undefined;
  const words = name.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().match(/[a-z0-9]+/g);
  const fix = words ? `write ${quote(words.join("-"))}` : "write a name of a-z, 0-9 and hyphens";
  if (name === name.toLowerCase() && /^[\p{L}\p{M}\p{N}]+(?:-[\p{L}\p{M}\p{N}]+)*$/u.test(name)) {
    const message = `the name ${quote(name)} has letters outside ASCII, which some agents refuse`;
    return { message, fix, severity: "warning" };
  }
  return { message: `the name ${quote(name)} is not lower-case letters and digits with single hyphens between`, fix };
}
