import type { Run, TargetResult, Verdict } from "../engine/result.ts";
import { number } from "../text/phrases.ts";
import { GapDigest } from "./gap_digest.ts";
import { isPlainPass } from "./headline.ts";
import type { Paint } from "./paint.ts";
import { Repairs } from "./repairs.ts";
import { briefSummary, indented, textClosing, verdictLine } from "./text_summary.ts";

/** A run of more targets than this is summed up. */
export const MOST_IN_FULL = 3;
const MOST_NAMED = 12;
const MOST_GAPS = 6;

/** Sums up any number of targets in a few lines, without keeping them. Plain passes are only counted. */
export class RunSummary {
  readonly #named: Record<Verdict, string[]> = { pass: [], fail: [] };
  readonly #unnamed: Record<Verdict, number> = { pass: 0, fail: 0 };
  readonly #gaps = new GapDigest(MOST_GAPS);
  readonly #repairs = new Repairs();

  /** With `namesAll`, each target that needs a look is named at once, however many there are. */
  constructor(private readonly paint: Paint, private readonly namesAll: boolean) {}

  /** Gives what to print now. */
  add(result: TargetResult): string {
    this.#repairs.add(result);
    const isAccountedFor = this.#gaps.accountsFor(result);
    this.#gaps.add(result);
    if (isPlainPass(result)) return "";
    if (this.namesAll) return briefSummary(result, this.paint);
    if (isAccountedFor) return "";
    const named = this.#named[result.verdict];
    if (named.length < MOST_NAMED) named.push(verdictLine(result, this.paint));
    else this.#unnamed[result.verdict]++;
    return "";
  }

  close(run: Run): string {
    return this.#targetLines("pass", "passed without being shown to conform") + this.#targetLines("fail", "failed") +
      textClosing(run, this.paint, [
        ...this.#repairs.lines(this.paint),
        ...this.#gaps.lines.map((gap) => `${this.paint("yellow", "not verified:")} ${gap}`),
      ]);
  }

  #targetLines(verdict: Verdict, what: string): string {
    const unnamed = this.#unnamed[verdict];
    return this.#named[verdict].join("") +
      indented(unnamed > 0 ? [`… and ${number(unnamed)} more ${what}; --verbose lists them`] : []);
  }
}
