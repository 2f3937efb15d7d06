import { IoFailure, systemReason } from "../../io/failure.ts";
import { utf8, writeAll } from "../../io/streams.ts";
import { NAME } from "../../product.ts";
import { colour } from "../../report/colour.ts";
import { noColour, type Paint } from "../../report/paint.ts";
import { printable } from "../../text/printable.ts";

class Stream {
  readonly isTerminal: boolean;
  #isClosed = false;

  constructor(private readonly file: typeof Deno.stdout | typeof Deno.stderr, private readonly name: string) {
    this.isTerminal = file.isTerminal();
  }

  get paint(): Paint {
    return this.isTerminal && !Deno.noColor ? colour : noColour;
  }

  write(content: string | Uint8Array): void {
    if (this.#isClosed || content.length === 0) return;
    try {
      writeAll(this.file, typeof content === "string" ? utf8(content) : content);
    } catch (error) {
      this.#isClosed = true;
      // A reader such as `head` has seen enough, or the terminal has closed. The exit code still tells the verdict.
      if (error instanceof Deno.errors.BrokenPipe || this.isTerminal) return;
      throw new IoFailure("unwritable", `cannot write to ${this.name}: ${systemReason(error)}`);
    }
  }
}

export const stdout = new Stream(Deno.stdout, "standard output");
export const stderr = new Stream(Deno.stderr, "standard error");

/** Joins many small pieces into few large ones, for fewer system calls. */
export function* batched(pieces: Iterable<string>): Generator<Uint8Array> {
  let batch = "";
  for (const piece of pieces) {
    batch += piece;
    if (batch.length < 1 << 16) continue;
    yield utf8(batch);
    batch = "";
  }
  yield utf8(batch);
}

/** One line on stderr about the run itself, as opposed to a finding about a target. */
export function complain(message: string): void {
  stderr.write(`${NAME}: ${printable(message)}\n`);
}
