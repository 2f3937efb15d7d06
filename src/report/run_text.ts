import type { Run, TargetResult } from "../engine/result.ts";
import type { Severity } from "../engine/rule.ts";
import { FindingDigest, withDocument } from "./finding_digest.ts";
import type { Verbosity } from "./formats.ts";
import type { Paint } from "./paint.ts";
import { MOST_IN_FULL, RunSummary } from "./run_summary.ts";
import { textFindings, textSamples } from "./text_findings.ts";
import { briefSummary, passedChecks, textClosing, textSummary } from "./text_summary.ts";

export interface Manner {
  /** It names every target that needs a look, and ends with the commonest faults. */
  isSweep: boolean;
  verbosity: Verbosity;
  isStrict: boolean;
}

export interface Writer {
  paint: Paint;
  write(text: string): void;
}

/** The text report. Findings are grouped across targets and come before the verdicts, unless it is verbose. */
export class RunText {
  /** Only of a run that is shown in full. */
  readonly #kept: TargetResult[] = [];
  readonly #digest = new FindingDigest();
  readonly #summary: RunSummary;

  constructor(
    private readonly targetCount: number,
    private readonly manner: Manner,
    private readonly findingsTo: Writer,
    private readonly verdictsTo: Writer,
  ) {
    this.#summary = new RunSummary(verdictsTo.paint, manner.isSweep);
  }

  get #isQuiet(): boolean {
    return this.manner.verbosity === "quiet";
  }

  get #isSummedUp(): boolean {
    return this.targetCount > MOST_IN_FULL && this.manner.verbosity !== "verbose";
  }

  print(whole: TargetResult): void {
    if (this.#isQuiet && whole.verdict === "pass") return;
    const result = { ...whole, findings: this.#wanted(whole.findings) };
    const { findingsTo, verdictsTo } = this;
    if (this.manner.verbosity === "verbose") {
      findingsTo.write(textFindings(result.findings, findingsTo.paint));
      verdictsTo.write(textSummary(result, verdictsTo.paint) + passedChecks(result, verdictsTo.paint));
    } else if (this.#isSummedUp) {
      this.#digest.add(result);
      verdictsTo.write(this.#summary.add(result));
    } else this.#kept.push(result);
  }

  close(whole: Run): void {
    if (this.#isQuiet && whole.verdict === "pass") return;
    const run = {
      ...whole,
      commonest: this.manner.isSweep ? this.#wanted(whole.commonest) : [],
      inputs: this.#isQuiet ? [] : whole.inputs,
    };
    const { findingsTo, verdictsTo } = this;
    if (this.#isSummedUp) {
      findingsTo.write(textSamples(this.#digest.samples, findingsTo.paint));
      verdictsTo.write(this.#summary.close(run));
      return;
    }
    this.#printKept();
    if (!this.#isQuiet || this.targetCount > 1 || run.incomplete) verdictsTo.write(textClosing(run, verdictsTo.paint));
  }

  #printKept(): void {
    const findings = this.#kept.flatMap(({ findings, target }) =>
      this.targetCount === 1 ? findings : findings.map((finding) => withDocument(finding, target))
    );
    this.findingsTo.write(textFindings(findings, this.findingsTo.paint));
    for (const result of this.#kept) {
      // With no finding to blame, the reason for a failure is among the things that were not verified.
      const summary = this.#isQuiet && result.findings.length > 0 ? briefSummary : textSummary;
      this.verdictsTo.write(summary(result, this.verdictsTo.paint));
    }
  }

  #wanted<Fault extends { severity: Severity }>(faults: Fault[]): Fault[] {
    if (!this.#isQuiet) return faults;
    return faults.filter(({ severity }) => severity === "error" || (this.manner.isStrict && severity === "warning"));
  }
}
