/** Works on `atOnce` items at a time, and hands on the results in the items' order as soon as that allows. */
export async function inOrder<T, R>(
  items: readonly T[],
  atOnce: number,
  work: (item: T) => Promise<R>,
  take: (result: R) => void,
): Promise<void> {
  const waiting = new Map<number, R>();
  let [started, taken] = [0, 0];
  async function worker(): Promise<void> {
    while (started < items.length) {
      const index = started++;
      waiting.set(index, await work(items[index]));
      for (; waiting.has(taken); waiting.delete(taken++)) take(waiting.get(taken)!);
    }
  }
  await Promise.all(Array.from({ length: Math.min(atOnce, items.length) }, worker));
}
