import { readWhole, statIfThere } from "../../io/files.ts";
import { lossyText } from "../../io/streams.ts";
import { UsageError } from "../usage/command.ts";

const START_BYTES = 4096;

// Outputs are told by their start, so that a large or cut one is known too.
const RECORDING_START = /^\{\s*"log":\s*\{[^{}]*"creator":\s*\{\s*"name":\s*"ard-check"/;
// A log may start with the marked output of an agent, where both go to one file.
const AUDIT_START = /^(\{"formatVersion":\d+,"time":"[^"]+","agent":|agent\| |ard-check: )/;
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

const REPORT = { kind: "a report", verb: "overwrite", patterns: REPORT_STARTS };
const OTHER_OUTPUTS: Record<string, typeof REPORT> = {
  record: { kind: "a recording", verb: "overwrite", patterns: [RECORDING_START] },
  audit: { kind: "an audit log", verb: "append to", patterns: [AUDIT_START] },
};

/** Refuses an output that would change anything but an empty file, or an earlier output of the same kind. */
export function refuseProtectedFile(flag: string, path: string): void {
  const info = statIfThere(path);
  if (!info?.isFile || info.size === 0) return;
  const { kind, verb, patterns } = OTHER_OUTPUTS[flag] ?? REPORT;
  const start = startOf(path);
  if (start === "" && info.size <= START_BYTES) return;
  if (start !== undefined && patterns.some((pattern) => pattern.test(start))) return;
  const why = start === undefined ? "cannot be read" : `is not ${kind} that ard-check wrote`;
  throw new UsageError(`--${flag} would ${verb} ${path}, which ${why}. Name another file, or delete that one first.`);
}

function startOf(path: string): string | undefined {
  try {
    return lossyText(readWhole(path, START_BYTES)).trimStart();
  } catch {
    return undefined;
  }
}
