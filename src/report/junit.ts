import type { Finding } from "../engine/finding.ts";
import type { CheckResult, Report, TargetResult } from "../engine/result.ts";
import { count, listed } from "../text/phrases.ts";
import { targetHeadline } from "./headline.ts";
import { escapeMarkup, line, linesOf, locationOf } from "./presentation.ts";
import { caveatsInWords, outcomeInWords } from "./wording.ts";

const FINDINGS_SHOWN = 100;

interface TestCase {
  name: string;
  classname: string;
  result?: "failure" | "skipped";
  message?: string;
  findings: Finding[];
}

function element(name: string, attributes: Record<string, string | number | undefined>, content?: string): string {
  const pairs = Object.entries(attributes).flatMap(([key, value]) =>
    value === undefined ? [] : ` ${key}="${escapeMarkup(line(String(value)))}"`
  );
  return content === undefined ? `<${name}${pairs.join("")}/>` : `<${name}${pairs.join("")}>${content}</${name}>`;
}

/** A test case for each check. Only what fails the run is a failure, and only what ran and holds is a pass. */
function casesOf(target: TargetResult, strict: boolean): TestCase[] {
  // GitLab shows the class and not the suite, and takes cases with the same class and name for one.
  const classOf = (profile: string): string => `${target.target} (${profile})`;
  const findingsBy = Map.groupBy(target.findings, ({ rule }) => rule);
  const suppressedBy = Map.groupBy(target.suppressed, ({ rule }) => rule);
  const unlisted = [...findingsBy.keys()].filter((rule) => !target.checks.some((check) => check.rule === rule));
  const checks = [...target.checks, ...unlisted.map((rule): CheckResult => ({ rule, outcome: "failed" }))];
  const cases = checks.map(({ rule, outcome, reason }): TestCase => {
    const findings = findingsBy.get(rule) ?? [];
    const base = { name: rule.id, classname: classOf(rule.profile), findings };
    const failing = findings.find(({ severity }) => severity === "error" || (strict && severity === "warning"));
    if (failing) return { ...base, result: "failure", message: failing.message };
    const lowered = findings.find(({ isLowered }) => isLowered);
    if (lowered) {
      const message =
        `an error was lowered to a ${lowered.severity}, but ${rule.profile} is not met: ${lowered.message}`;
      return { ...base, result: "skipped", message };
    }
    if (suppressedBy.has(rule)) {
      return {
        ...base,
        result: "skipped",
        message: `${count(suppressedBy.get(rule)!.length, "finding")} ignored or baselined`,
      };
    }
    if (outcome === "failed" && rule.severity === "note" && findings[0]?.severity === "note") {
      return { ...base, result: "skipped", message: `not met, which is only a note: ${findings[0].message}` };
    }
    if (outcome === "passed" || (outcome === "failed" && reason === undefined)) return base;
    return { ...base, result: "skipped", message: [outcomeInWords(outcome), reason].filter(Boolean).join(": ") };
  });
  const unverified = strict ? target.profiles.filter(({ status }) => status === "not-verified") : [];
  return [
    ...cases,
    ...unverified.map(({ name }): TestCase => ({
      name: "verified",
      classname: classOf(name),
      result: "failure",
      message: "not verified",
      findings: [],
    })),
  ];
}

function caseElement({ name, classname, result, message, findings }: TestCase): string {
  const blocks = findings.slice(0, FINDINGS_SHOWN).map((finding) =>
    [`${finding.severity} ${locationOf(finding)}`, ...linesOf(finding)].join("\n  ")
  );
  if (findings.length > FINDINGS_SHOWN) blocks.push(`and ${count(findings.length - FINDINGS_SHOWN, "more finding")}`);
  // GitLab reads the reason from the text, and other viewers from the attribute.
  if (message && (result === "skipped" || blocks.length === 0)) blocks.unshift(line(message));
  const text = blocks.length > 0 ? escapeMarkup(blocks.join("\n")) : undefined;
  return element(
    "testcase",
    { name, classname },
    result ? element(result, { message }, text) : text && element("system-out", {}, text),
  );
}

function totalsOf(cases: TestCase[]): Record<string, number> {
  const having = (wanted: string): number => cases.filter(({ result }) => result === wanted).length;
  return { tests: cases.length, failures: having("failure"), errors: 0, skipped: having("skipped") };
}

export function* junitReport(report: Report): Generator<string> {
  const { tool, spec, time, strict, inputs, targets, replayOf, incomplete, config, gitIgnored } = report;
  const suites = targets.map((target) => casesOf(target, strict));
  const interruption: TestCase[] = incomplete
    ? [{ name: "complete", classname: tool.name, result: "failure", message: caveatsInWords(report)[0], findings: [] }]
    : [];
  yield `<?xml version="1.0" encoding="UTF-8"?>\n${
    element("testsuites", { name: tool.name, ...totalsOf([...suites.flat(), ...interruption]) }).replace(/\/>$/, ">")
  }\n`;
  for (const [index, target] of targets.entries()) {
    const properties = [
      ...Object.entries({ version: tool.version, spec, summary: targetHeadline(target).counts }),
      ...replayOf ? [["replayed from a recording made at", replayOf]] : [],
      ...config ? [[`configured by ${config.name}`, config.changes.join("; ")]] : [],
      ...gitIgnored ? [["skipped because git ignores it", listed(gitIgnored, "and", 5)]] : [],
      ...target.profiles.map(({ name, status }) => [name, status]),
      ...[...target.inputs, ...inputs].map(({ name, sha256 }) => [`sha256 ${name}`, sha256]),
    ].map(([name, value]) => element("property", { name, value }));
    const children = [element("properties", {}, properties.join("")), ...suites[index].map(caseElement)];
    yield `${
      element(
        "testsuite",
        { name: target.target, timestamp: time, ...totalsOf(suites[index]) },
        `\n${children.join("\n")}\n`,
      )
    }\n`;
  }
  for (const testCase of interruption) {
    yield `${element("testsuite", { name: "run", timestamp: time, ...totalsOf([testCase]) }, caseElement(testCase))}\n`;
  }
  yield "</testsuites>\n";
}
