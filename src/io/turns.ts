interface Line {
  running: number;
  waiting: (() => void)[];
}

/** Lets only so many tasks with one key run at once. The others start in the order of their coming. */
export class Turns {
  readonly #lines = new Map<string, Line>();

  constructor(private readonly mostAtOnce: number) {}

  async run<T>(key: string, task: () => Promise<T>): Promise<T> {
    const line = this.#lines.get(key) ?? { running: 0, waiting: [] };
    this.#lines.set(key, line);
    if (line.running < this.mostAtOnce) line.running++;
    else await new Promise<void>((start) => line.waiting.push(start));
    try {
      return await task();
    } finally {
      const startNext = line.waiting.shift();
      if (startNext) startNext();
      else if (--line.running === 0) this.#lines.delete(key);
    }
  }
}
