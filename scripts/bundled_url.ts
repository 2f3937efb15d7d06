// What the bundle imports as node:url. Deno's own takes longer to load than a card or a skill takes to check.
import { resolve } from "./bundled_path.ts";

/** What a URL's path would drop, or read as something else, and the rest that Node escapes. */
const NOT_LITERAL = /[^!-\uffff]|[%\\?#[\]^|~]/g;

function percentEncoded(character: string): string {
  return `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`;
}

const portable = {
  pathToFileURL(path: string): URL {
    const absolute = resolve(path);
    const whole = path.endsWith("/") && absolute !== "/" ? `${absolute}/` : absolute;
    return new URL(`file://${whole.replace(NOT_LITERAL, percentEncoded)}`);
  },

  fileURLToPath(address: string | URL): string {
    const { protocol, host, pathname } = typeof address === "string" ? new URL(address) : address;
    if (protocol !== "file:" || host !== "" || /%2f/i.test(pathname)) {
      throw new TypeError("the URL names no local file");
    }
    return decodeURIComponent(pathname);
  },
};

export const { fileURLToPath, pathToFileURL }: typeof portable = Deno.build.os === "windows"
  ? globalThis.process.getBuiltinModule("node:url")
  : portable;
