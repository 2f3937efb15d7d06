import { count } from "../../text/phrases.ts";
import { IoFailure } from "../failure.ts";

/** The time that a request and its redirects may take. Waiting for our own turn is not held against the server. */
export class Deadline {
  readonly #controller = new AbortController();
  readonly signal: AbortSignal = this.#controller.signal;
  #spentMilliseconds = 0;

  constructor(private readonly seconds: number) {}

  /** The clock runs only while `work` does. */
  async during<T>(work: () => Promise<T>): Promise<T> {
    const started = performance.now();
    const timer = setTimeout(() => {
      const message = `timed out after ${count(this.seconds, "second")}`;
      this.#controller.abort(new IoFailure("unreachable", message, { isTimeout: true }));
    }, Math.max(this.seconds * 1000 - this.#spentMilliseconds, 0));
    try {
      return await work();
    } finally {
      clearTimeout(timer);
      this.#spentMilliseconds += performance.now() - started;
    }
  }
}
