import type { Run, TargetResult } from "../../engine/result.ts";
import type { Severity } from "../../engine/rule.ts";
import type { Verbosity } from "../../report/formats.ts";
import { textFindings } from "../../report/text_findings.ts";
import { briefSummary, passedChecks, textClosing, textSummary } from "../../report/text_summary.ts";
import { count, number } from "../../text/phrases.ts";
import { stderr, stdout } from "../output/terminal.ts";

const MOST_IN_FULL = 20;
const MOST_FINDING_CHARACTERS = 150_000;

export function printResult(result: TargetResult): void {
  stderr.write(textFindings(result.findings, stderr.paint));
  stdout.write(textSummary(result, stdout.paint));
}

interface Manner {
  isSweep: boolean;
  verbosity: Verbosity;
  isStrict: boolean;
}

/** The text report, printed as each target ends. The more targets there are, the less it says of each. */
export class LiveText {
  #room: number;
  #targetsCut = 0;

  constructor(private readonly targetCount: number, private readonly manner: Manner) {
    this.#room = manner.isSweep && targetCount > MOST_IN_FULL ? 0 : MOST_FINDING_CHARACTERS;
  }

  print(result: TargetResult): void {
    const { verbosity } = this.manner;
    if (verbosity === "quiet") this.#printFailure(result);
    else if (this.targetCount <= MOST_IN_FULL || verbosity === "verbose") printResult(result);
    else this.#printBriefly(result);
    if (verbosity === "verbose") stdout.write(passedChecks(result, stdout.paint));
  }

  #printFailure(result: TargetResult): void {
    if (result.verdict === "pass") return;
    const findings = this.#failing(result.findings);
    // With no finding to blame, the reason is among the things that were not verified.
    if (findings.length === 0) stdout.write(textSummary(result, stdout.paint));
    else this.#printBriefly({ ...result, findings });
  }

  #failing<Fault extends { severity: Severity }>(faults: Fault[]): Fault[] {
    return faults.filter(({ severity }) => severity === "error" || (this.manner.isStrict && severity === "warning"));
  }

  #printBriefly(result: TargetResult): void {
    if (result.counts.errors + result.counts.warnings > 0) {
      if (this.#room <= 0) this.#targetsCut++;
      else {
        const findings = textFindings(result.findings.filter(({ severity }) => severity !== "note"), stderr.paint);
        this.#room -= findings.length;
        stderr.write(findings);
      }
    }
    stdout.write(briefSummary(result, stdout.paint));
  }

  close(run: Run): void {
    if (this.#targetsCut > 0) {
      stderr.write(
        `The findings of ${
          count(this.#targetsCut, "target")
        } are not shown; check one alone, or use --format json or html.\n`,
      );
    }
    if (this.manner.verbosity !== "quiet") stdout.write(textClosing(run, stdout.paint));
    else if (run.verdict === "fail" && (this.targetCount > 1 || run.incomplete)) {
      stdout.write(textClosing({ ...run, commonest: this.#failing(run.commonest), inputs: [] }, stdout.paint));
    }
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
