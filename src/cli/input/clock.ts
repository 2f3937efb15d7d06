import { UsageError } from "../usage/command.ts";

export function timestampOf(date: Date): string {
  return date.toISOString().replace(/\.\d+Z$/, "Z");
}

/** The time that SOURCE_DATE_EPOCH asks reproducible output to carry. */
export function sourceDate(): string | undefined {
  const seconds = Deno.env.get("SOURCE_DATE_EPOCH");
  if (!seconds) return undefined;
  if (!/^\d{1,11}$/.test(seconds)) {
    throw new UsageError("SOURCE_DATE_EPOCH must be a whole number of seconds since 1970.");
  }
  return timestampOf(new Date(Number(seconds) * 1000));
}
