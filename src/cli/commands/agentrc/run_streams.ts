import type { AuditSink } from "../../../agentrc/reference/agent/audit.ts";
import type { Console } from "../../../agentrc/reference/runner/run.ts";
import { statIfThere } from "../../../io/files.ts";
import { printable } from "../../../text/printable.ts";
import { complain, stderr, stdout } from "../../output/terminal.ts";

const MARK = "agent| ";

type Stream = typeof stdout;

function isSameFile(one: string, other: string): boolean {
  const [a, b] = [one, other].map(statIfThere);
  return one === other || (a !== undefined && b !== undefined && a.dev === b.dev && a.ino === b.ino);
}

/** The standard streams of a run. Where one also carries audit records, nothing from an agent can pass for a record. */
export class RunStreams implements Console {
  readonly stdout: (bytes: Uint8Array) => void;
  readonly stderr: (bytes: Uint8Array) => void;
  readonly sink: AuditSink;
  /** The stream on which an agent has begun a line and not ended it. */
  #unfinished?: Stream;

  /** `auditPath` is where `sink` writes, if the run has records. */
  constructor(sink: AuditSink, private readonly auditPath: string | undefined, readonly interrupted: Promise<void>) {
    this.stdout = this.#relayTo(stdout, "/dev/stdout");
    this.stderr = this.#relayTo(stderr, "/dev/stderr");
    this.sink = (record) => {
      this.endLine();
      sink(record);
    };
  }

  /** An agent that is handed the terminal as its input can also write to it. */
  get stdin(): Console["stdin"] {
    return this.#hasRecords("/dev/stdin") ? Deno.stdin.readable : "inherit";
  }

  tell = (line: string): void => {
    this.endLine();
    complain(line);
  };

  endLine(): void {
    this.#unfinished?.write("\n");
    this.#unfinished = undefined;
  }

  #hasRecords(device: string): boolean {
    return this.auditPath !== undefined && isSameFile(this.auditPath, device);
  }

  #relayTo(stream: Stream, device: string): (bytes: Uint8Array) => void {
    if (!this.#hasRecords(device)) return (bytes) => stream.write(bytes);
    const decoder = new TextDecoder();
    return (bytes) => {
      if (bytes.length === 0) return;
      if (this.#unfinished !== stream) this.endLine();
      const lines = decoder.decode(bytes, { stream: true }).split(/\r\n|\r|\n/);
      let text = "";
      for (const [at, line] of lines.entries()) {
        const isEnded = at < lines.length - 1;
        if (!isEnded && line === "") break;
        // A control character could move the cursor back over the mark.
        text += `${this.#unfinished ? "" : MARK}${line.replace(/[^\t]+/g, printable)}${isEnded ? "\n" : ""}`;
        this.#unfinished = isEnded ? undefined : stream;
      }
      stream.write(text);
    };
  }
}
