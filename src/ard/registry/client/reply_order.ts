import { setImmediate } from "node:timers";

/**
 * Hands over replies in the order of their requests, each once the probes have acted on the one before. What is asked
 * next, and so what a budget cuts, then depends on what the registry says and not on how soon it says it.
 */
export class ReplyOrder {
  #lastTurn: Promise<void> = Promise.resolve();

  /** Settles as `reply` does, but after every reply that was given earlier. */
  inTurn<T>(reply: Promise<T>): Promise<T> {
    this.#lastTurn = Promise.allSettled([this.#lastTurn, reply]).then(afterPendingWork);
    return this.#lastTurn.then(() => reply);
  }

  /** Resolves when no reply is awaited. A timer ends at no fixed place among the replies, and this gives it one. */
  async whenIdle(): Promise<void> {
    let awaited: Promise<void>;
    do {
      await (awaited = this.#lastTurn);
      await afterPendingWork();
    } while (awaited !== this.#lastTurn);
  }
}

/** Every promise that can go on does so before the event loop's next turn. */
function afterPendingWork(): Promise<void> {
  return new Promise((resume) => setImmediate(resume));
}
