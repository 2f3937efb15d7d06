import type { TargetResult } from "../engine/result.ts";
import { count, number } from "../text/phrases.ts";
import { isPlainPass } from "./headline.ts";
import { line } from "./presentation.ts";
import { gapsInWords } from "./wording.ts";

/** Groups what was not verified across targets, with a line for each of the first few reasons. */
export class GapDigest {
  readonly #reasons = new Map<string, { first: string; targets: number }>();
  #others = 0;

  constructor(private readonly mostReasons: number) {}

  add(result: TargetResult): void {
    for (const text of gapsInWords(result)) {
      const known = this.#reasons.get(text);
      if (known) known.targets++;
      else if (this.#reasons.size < this.mostReasons) this.#reasons.set(text, { first: result.target, targets: 1 });
      else this.#others++;
    }
  }

  /** Whether the target passed, and a line of its own would say no more than these lines do once it is added. */
  accountsFor(result: TargetResult): boolean {
    if (isPlainPass(result)) return true;
    if (result.verdict !== "pass" || result.standing !== "not-verified") return false;
    // A site has more to show: where its manifest was looked for.
    if (result.sources.length > 0) return false;
    const gaps = gapsInWords(result);
    const unseen = gaps.filter((text) => !this.#reasons.has(text));
    return gaps.length > 0 && this.#reasons.size + unseen.length <= this.mostReasons;
  }

  get lines(): string[] {
    const lines = [...this.#reasons].map(([text, { first, targets }]) =>
      `${line(text)} in ${line(first)}${targets > 1 ? ` and ${count(targets - 1, "more target")}` : ""}`
    );
    return this.#others > 0 ? [...lines, `${number(this.#others)} more; --verbose lists them`] : lines;
  }
}
