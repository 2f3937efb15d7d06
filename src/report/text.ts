import type { Report } from "../engine/result.ts";
import type { Locate, Verbosity } from "./formats.ts";
import { noColour } from "./paint.ts";
import { RunText } from "./run_text.ts";

/** For a file, which --quiet does not shorten, and which has room to name every target that needs a look. */
export function textReport(report: Report, _locate?: Locate, verbosity?: Verbosity): string[] {
  const pieces: string[] = [];
  const writer = { paint: noColour, write: (text: string) => pieces.push(text) };
  const text = new RunText(
    report.targets.length,
    { isSweep: true, isStrict: report.strict, verbosity: verbosity === "verbose" ? "verbose" : "normal" },
    writer,
    writer,
  );
  for (const result of report.targets) text.print(result);
  text.close(report);
  return pieces;
}
