import { Turns } from "../../io/turns.ts";

export interface OrderedWork<T, R> {
  atOnce: number;
  /** A lower limit for items that belong together. */
  groups?: { atOnce: number; of(item: T): string };
  work(item: T, index: number): Promise<R>;
  take(result: R): void;
  /** Roughly how much memory a result holds, as a share of what may wait behind a slow item. */
  shareOf(result: R): number;
  /** Once it resolves, the results that are done are handed on, and the others are given up. */
  stopped?: Promise<unknown>;
}

/** Works on several items at a time, and hands on the results in the items' order as soon as that allows. */
export async function inOrder<T, R>(
  items: readonly T[],
  { atOnce, groups, work, take, shareOf, stopped }: OrderedWork<T, R>,
): Promise<void> {
  const turns = new Turns(groups?.atOnce ?? atOnce);
  const waiting = new Map<number, R>();
  let waitingShare = 0;
  let roomMade = Promise.withResolvers<void>();
  let started = 0;
  let taken = 0;
  let isOver = false;

  function handOn(index: number, result: R): void {
    waiting.set(index, result);
    waitingShare += shareOf(result);
    if (index !== taken) return;
    for (; waiting.has(taken); waiting.delete(taken++)) {
      waitingShare -= shareOf(waiting.get(taken)!);
      take(waiting.get(taken)!);
    }
    roomMade.resolve();
    roomMade = Promise.withResolvers<void>();
  }

  async function worker(): Promise<void> {
    while (started < items.length && !isOver) {
      if (waiting.size > 0 && waitingShare >= 1) {
        await roomMade.promise;
        continue;
      }
      const index = started++;
      await turns.run(groups?.of(items[index]) ?? "", async () => {
        if (isOver) return;
        const result = await work(items[index], index);
        if (!isOver) handOn(index, result);
      });
    }
  }
  const done = Promise.all(Array.from({ length: Math.min(atOnce, items.length) }, worker));
  await Promise.race(stopped ? [done, stopped] : [done]);
  isOver = true;
  for (const index of [...waiting.keys()].sort((a, b) => a - b)) take(waiting.get(index)!);
}
