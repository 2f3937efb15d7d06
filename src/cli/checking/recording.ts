import { Buffer } from "node:buffer";
import { credentialsIn } from "../../io/credentials.ts";
import { IoFailure } from "../../io/failure.ts";
import { bytesOf, type HarEntry, harText } from "../../io/http/har.ts";
import type { HeaderList } from "../../io/http/transport.ts";
import { MASK } from "../../io/secrets.ts";
import { lossyText } from "../../io/streams.ts";
import { Census } from "../../document/json/parse.ts";
import { LIMITS, sizeInWords } from "../../limits.ts";
import { save } from "../output/outputs.ts";
import { complain } from "../output/terminal.ts";

// Room for what surrounds the entries.
const HEAD_ROOM = 64 * 1024;

/** What --record will write. A recording that could not be replayed is never written. */
export class Recording {
  readonly #recordedAt = new Date().toISOString();
  readonly #census = new Census();
  #entries: string[] = [];
  #bytes = 0;
  #holdsCredential = false;
  #obstacle?: string;

  constructor(private readonly path: string, private readonly mostBytes: number = LIMITS.documentBytes - HEAD_ROOM) {}

  add(entries: readonly HarEntry[]): void {
    for (const entry of entries) {
      if (this.#obstacle) return;
      const json = jsonOf(entry);
      this.#bytes += json === undefined ? Infinity : Buffer.byteLength(json) + ",\n".length;
      this.#holdsCredential ||= holdsCredential(entry);
      this.#census.add(entry);
      if (this.#bytes <= this.mostBytes && this.#census.values <= LIMITS.values - HEAD_ROOM) this.#entries.push(json!);
      else this.giveUp(`it is past the limits of what --replay reads (${sizeInWords(LIMITS.documentBytes)})`);
    }
  }

  giveUp(obstacle: string): void {
    this.#obstacle ??= obstacle;
    this.#entries = [];
  }

  save(userHeaders: HeaderList, isIncomplete: boolean): void {
    if (this.#obstacle) throw new IoFailure("unwritable", `--record: ${this.path} was not written: ${this.#obstacle}`);
    save(this.path, harText(this.#entries, userHeaders, { recordedAt: this.#recordedAt, isIncomplete }));
    if (!this.#holdsCredential) return;
    complain(`${this.path} holds a credential, unmasked, in an address that a target gave; keep the file private`);
  }
}

/** An address that a target gave is recorded as it is, because a signature or digest may cover it. */
function holdsCredential({ request, response, _standIns = [] }: HarEntry): boolean {
  const texts = [request.url, ...response.headers.map(({ value }) => value), lossyText(bytesOf(response.content))];
  const values = texts.flatMap((text) => credentialsIn(text).map(({ value }) => text.slice(...value)));
  return values.some((value) => ![MASK, ..._standIns].some((standIn) => standIn.includes(value)));
}

/** Undefined when it is longer than a string can be. */
function jsonOf(entry: HarEntry): string | undefined {
  try {
    return JSON.stringify(entry);
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
