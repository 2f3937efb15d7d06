import type { TargetResult } from "../../engine/result.ts";
import { type Manner, RunText } from "../../report/run_text.ts";
import { textFindings } from "../../report/text_findings.ts";
import { textSummary } from "../../report/text_summary.ts";
import { count, number } from "../../text/phrases.ts";
import { stderr, stdout } from "../output/terminal.ts";

export function printResult(result: TargetResult): void {
  stderr.write(textFindings(result.findings, stderr.paint));
  stdout.write(textSummary(result, stdout.paint));
}

/** The text report on the standard streams. */
export class LiveText extends RunText {
  constructor(targetCount: number, manner: Manner) {
    super(targetCount, manner, stderr, stdout);
  }
}

/** A line that rewrites itself, on a terminal only. */
export class Progress {
  readonly #isShown: boolean;
  #done = 0;

  constructor(private readonly total: number, isQuiet: boolean) {
    this.#isShown = total > 1 && !isQuiet && stderr.isTerminal;
  }

  advance(): void {
    this.#done++;
    this.show();
  }

  show(): void {
    if (this.#isShown) stderr.write(`\r${number(this.#done)} of ${count(this.total, "target")} checked`);
  }

  clear(): void {
    if (this.#isShown) stderr.write("\r\x1b[K");
  }
}
