import { isObject } from "../../document/json/value.ts";

/** The entries of `env` or `headers` whose values are strings. The schema reports the others. */
export function textEntries(map: unknown): [name: string, value: string][] {
  return Object.entries(isObject(map) ? map : {})
    .filter((entry): entry is [string, string] => typeof entry[1] === "string");
}

/** Text such as `${HOME}`, which other tools' files expand. A default after ":-" is left out, as it may be a key. */
export function firstPlaceholder(text: string): string | undefined {
  const name = /\$\{(\w[\w.]{0,80}(?::\w[\w.-]{0,80})?)(?:\}|:?-)/.exec(text)?.[1];
  return name && `\${${name}}`;
}
