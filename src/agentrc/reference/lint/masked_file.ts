import { TextDocument } from "../../../document/document.ts";
import type { Recorder } from "../../../engine/recorder.ts";
import { decodeUtf8 } from "../../../io/decode.ts";
import { type SecretSpan, tokenShapesIn, withSpansMasked } from "../agentfile/plaintext.ts";
import { type AgentfileProblem, rangeFrom } from "../agentfile/problem.ts";
import { READING } from "../agentfile/reading_rules.ts";

export interface TextFile {
  /** The path that findings name. */
  name: string;
  bytes: Uint8Array;
}

/** One text with its secrets starred out, and the means to report on it. */
export class MaskedFile {
  readonly isText: boolean;
  /** One for each line that has any. */
  secrets: SecretSpan[] = [];
  document: TextDocument;

  constructor({ name, bytes }: TextFile, private readonly recorder: Recorder) {
    const { text, problem } = decodeUtf8(bytes);
    this.document = new TextDocument(name, text);
    this.isText = !problem;
    if (problem) {
      const { offset, message, fix } = problem;
      this.report([{ rule: READING.readable, message, fix, range: rangeFrom(offset, 0), hidesLine: true }]);
      this.document = new TextDocument(name, "");
    } else this.hide(tokenShapesIn(text));
  }

  get text(): string {
    return this.document.text;
  }

  hide(spans: SecretSpan[]): void {
    const document = new TextDocument(this.document.name, withSpansMasked(this.text, spans));
    const byLine = new Map([...this.secrets, ...spans].reverse().map((span) => [document.lineOf(span.offset), span]));
    this.document = document;
    this.secrets = [...byLine.values()];
  }

  secretProblems(): AgentfileProblem[] {
    return this.secrets.map(({ kind, offset }) => ({
      rule: READING.plaintext,
      message: `this looks like ${kind}; it is not shown`,
      fix: "remove it, revoke it, and write CRED <name> env:<VARIABLE> host:<host>",
      range: rangeFrom(offset, 0),
      hidesLine: true,
    }));
  }

  report(problems: readonly AgentfileProblem[]): void {
    // Once they are in the order of the text, problems and findings pair up by index.
    const ordered = problems.toSorted(inTextOrder);
    for (const [index, finding] of this.document.findingsOf(ordered).entries()) {
      const { hidesLine, range: [start, end] } = ordered[index];
      const { excerpt } = finding.place!;
      if (hidesLine) excerpt.text = end > start ? excerpt.text.slice(0, excerpt.start + end - start) : "";
      this.recorder.report(finding.rule, { ...finding, subject: excerpt.text.trim() });
    }
  }
}

/** What the file lacks comes after what is wrong with its first word. */
function inTextOrder(a: AgentfileProblem, b: AgentfileProblem): number {
  return a.range[0] - b.range[0] || Number(a.isOmission ?? false) - Number(b.isOmission ?? false);
}
