import { isPlainHeader, MASK } from "../secrets.ts";
import type { HttpRequest } from "./client.ts";
import type { HeaderList } from "./transport.ts";

/** A command that sends the same request, with the values of the user's headers masked. */
export function curlCommand({ url, body, headers = [] }: HttpRequest, userHeaders: HeaderList): string {
  const masked = userHeaders.map(([name, value]) => [name, isPlainHeader(name) ? value : MASK]);
  return [
    "curl -sSi",
    ...[...headers, ...masked].map(([name, value]) => `-H ${shellQuote(`${name}: ${value}`)}`),
    ...typeof body === "string" ? [`--data-raw ${shellQuote(body)}`] : [],
    shellQuote(url.href),
  ].join(" ");
}

export function shellQuote(word: string): string {
  return `'${word.replaceAll("'", `'\\''`)}'`;
}
