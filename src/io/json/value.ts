export type JsonObject = Record<string, unknown>;
export type Path = readonly (string | number)[];

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A member of the value itself: `constructor` and `__proto__` are names like any other. */
export function member(value: unknown, key: string | number): unknown {
  return typeof value === "object" && value !== null && Object.hasOwn(value, key)
    ? (value as JsonObject)[key]
    : undefined;
}

export function toPointer(path: Path): string {
  let pointer = "";
  for (const step of path) {
    pointer += typeof step === "string" && /[~/]/.test(step)
      ? `/${step.replaceAll("~", "~0").replaceAll("/", "~1")}`
      : `/${step}`;
  }
  return pointer;
}

/** The value of a JSON text, or undefined, for callers that need no reason. */
export function tryParse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
