import { readWhole, statIfThere } from "../io/files.ts";
import { lossyText } from "../io/streams.ts";
import { UsageError } from "./command.ts";

const START_BYTES = 4096;

// Outputs are told by their start, so that a large or cut one is known too.
const RECORDING_START = /^\{\s*"log":\s*\{[^{}]*"creator":\s*\{\s*"name":\s*"ard-check"/;
const REPORT_STARTS = [
  // JSON, SARIF, JUnit, CSV, Markdown and HTML.
  /^\{\s*"formatVersion":\s*\d+,\s*"tool":\s*\{\s*"name":\s*"ard-check"/,
  /^\{[^{}]*"runs":\s*\[\s*\{\s*"tool":\s*\{\s*"driver":\s*\{\s*"name":\s*"ard-check"/,
  /^<\?xml[^>]*>\s*<testsuites name="ard-check"/,
  /^target,standing,identifier,displayName,/,
  /^## ard-check [a-z ]+: (PASS|FAIL)\r?\n/,
  /^<!doctype html>\s*<html lang="en">.*"default-src 'none';.*<title>[^<]* conformance report<\/title>/s,
  // Text and GitHub start with a finding, or else with the verdict on a target or on an interrupted run.
  /^(error|warning|note)\[[a-z\d]+(-[a-z\d]+)+\]: /,
  /^::(error|warning|notice) [^\r\n]*title=[a-z\d]+(-[a-z\d]+)+::/,
  /^(PASS|FAIL) {2}.+: \S/,
];

/** Refuses an output that would replace anything but an empty file, or an earlier output of the same kind. */
export function refuseProtectedFile(flag: string, path: string): void {
  const info = statIfThere(path);
  if (!info?.isFile || info.size === 0) return;
  const [kind, patterns] = flag === "record" ? ["recording", [RECORDING_START]] : ["report", REPORT_STARTS];
  const start = startOf(path);
  if (start === "" && info.size <= START_BYTES) return;
  if (start !== undefined && patterns.some((pattern) => pattern.test(start))) return;
  const why = start === undefined ? "cannot be read" : `is not a ${kind} that ard-check wrote`;
  throw new UsageError(`--${flag} would overwrite ${path}, which ${why}. Name another file, or delete that one first.`);
}

function startOf(path: string): string | undefined {
  try {
    return lossyText(readWhole(path, START_BYTES)).trimStart();
  } catch {
    return undefined;
  }
}
