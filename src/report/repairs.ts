import type { TargetResult } from "../engine/result.ts";
import { count, number } from "../text/phrases.ts";
import type { Paint } from "./paint.ts";

/** Counts what --fix did and would do, over any number of targets. */
export class Repairs {
  readonly #madeByRule = new Map<string, number>();
  readonly #possibleByCommand = new Map<string, { certain: number; all: number }>();

  /** Linked documents are left out, since --fix changes only the target. A site is fixed through its manifest. */
  add({ findings, target, sources, repairs = {} }: TargetResult): this {
    for (const [rule, times] of Object.entries(repairs)) {
      this.#madeByRule.set(rule, (this.#madeByRule.get(rule) ?? 0) + times);
    }
    const isSite = sources.length > 0;
    const repairable = findings.filter(({ repair, document, address }) =>
      repair && (isSite ? address === undefined : document === target)
    );
    const command = isSite ? "ard-check manifest FILE --fix" : "--fix";
    const { certain, all } = this.#possibleByCommand.get(command) ?? { certain: 0, all: 0 };
    this.#possibleByCommand.set(command, {
      certain: certain + repairable.filter(({ isSuggested }) => !isSuggested).length,
      all: all + repairable.length,
    });
    return this;
  }

  lines(paint: Paint): string[] {
    const made = [...this.#madeByRule].map(([rule, times]) => `${rule} (${number(times)})`);
    const lines = made.length > 0 ? [`${paint("green", "fixed:")} ${made.join(", ")}`] : [];
    for (const [command, { certain, all }] of this.#possibleByCommand) {
      if (certain > 0) lines.push(`${command} would fix ${count(certain, "finding")}`);
      if (all === certain) continue;
      const amount = certain > 0 ? `${number(all - certain)} more` : count(all, "finding");
      lines.push(`${command} --suggested would fix ${amount}`);
    }
    return lines;
  }
}
