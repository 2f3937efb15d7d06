import { MIMEType } from "whatwg-mimetype";

/** The `type/subtype` of a media type, in lower case. */
export function essenceOf(mediaType: string | null): string | undefined {
  return MIMEType.parse(mediaType ?? "")?.essence;
}

export function isJsonType(mediaType: string | null): boolean {
  return /^application\/(.+\+)?json$/.test(essenceOf(mediaType) ?? "");
}
