import { format } from "@cfworker/json-schema";

/** An absolute URI by RFC 3986, exactly as the schemas' "uri" format decides it. */
export function isAbsoluteUri(text: string): boolean {
  return format.uri(text);
}
