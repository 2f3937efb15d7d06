import { formatBy } from "../../artifacts/known_formats.ts";

// What entries also list, besides the formats of artifacts.
const OTHER_NAMES: [RegExp, string][] = [
  [/^application\/ai-catalog\+json\b/i, "Catalog"],
  [/^application\/ai-registry\b/i, "Registry"],
  [/^application\/(vnd\.oai\.)?openapi\b/i, "API description"],
  [/^text\/html\b/i, "Web page"],
  [/^text\/(markdown|plain)\b/i, "Document"],
];

/** What an entry of this type is, for a reader who knows no media types. */
export function plainNameOf(type: string): string | undefined {
  return formatBy("writtenAs", type)?.plainName ?? OTHER_NAMES.find(([pattern]) => pattern.test(type))?.[1];
}
