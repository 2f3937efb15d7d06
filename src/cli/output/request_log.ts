import type { Secrets } from "../../io/secrets.ts";
import { utf8 } from "../../io/streams.ts";
import { printable } from "../../text/printable.ts";
import { shorten } from "../../text/phrases.ts";

const MOST_PENDING = 1 << 20;

/** Writes lines to stderr without ever holding up a reply. When nobody reads them, later lines are dropped. */
export class RequestLog {
  #pending = "";
  #writing?: Promise<void>;

  constructor(private readonly secrets: Secrets) {}

  add(line: string): void {
    if (this.#pending.length < MOST_PENDING) this.#pending += `${printable(shorten(this.secrets.mask(line), 300))}\n`;
    this.#writing ??= this.#write();
  }

  /** Resolves when the lines are out, or after a moment if the reader has stalled. */
  flushed(): Promise<unknown> {
    return Promise.race([this.#writing, new Promise((resolve) => setTimeout(resolve, 500))]);
  }

  async #write(): Promise<void> {
    try {
      while (this.#pending !== "") {
        const bytes = utf8(this.#pending);
        this.#pending = "";
        for (let written = 0; written < bytes.length;) written += await Deno.stderr.write(bytes.subarray(written));
      }
      this.#writing = undefined;
    } catch {
      // stderr is closed. The settled promise stays, so nothing more is written.
    }
  }
}
