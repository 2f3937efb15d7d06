import type { Standing } from "../../engine/inventory.ts";
import type { Report, TargetResult } from "../../engine/result.ts";
import { runHeadline, targetHeadline } from "../headline.ts";
import type { Tone } from "./markup.ts";
import { kindOf, subjectOf } from "./plain_names.ts";

/** The headline and counts that every format shows, with what a reader outside engineering needs besides. */
export interface Conclusion {
  tone: Tone;
  headline: string;
  explanation: string;
}

const TONES: Partial<Record<Standing, Tone>> = { conforming: "good", broken: "bad", "publishes-nothing": "neutral" };

const IN_INLINE_CATALOG = /^\/entries\/\d+\/data(\/|$)/;

const REMARKS: Partial<Record<Standing, string>> = {
  "publishes-nothing": "Nothing was found to check, so agents that look here discover nothing.",
  blocked: "The checker was refused access, so it is not known whether this conforms.",
  unreachable: "It could not be reached or read, so it is not known whether it conforms.",
  "not-verified": "Too little was checked to say that it conforms.",
};

export function toneOf(standing: Standing): Tone {
  return TONES[standing] ?? "unknown";
}

/** A fault in a nested catalog is only a warning for the manifest that holds it, whatever it breaks. */
function hasBrokenCatalog({ findings, suppressed, entries = [] }: TargetResult): boolean {
  const linked = new Set<string | undefined>(
    entries.filter((entry) => kindOf(entry) === "Catalog").map(({ url }) => url),
  );
  return [...findings, ...suppressed].some(({ rule, severity, document, pointer = "" }) =>
    rule.profile === "ard/manifest" && rule.severity === "error" && severity === "warning" &&
    (IN_INLINE_CATALOG.test(pointer) || (document !== undefined && linked.has(document)))
  );
}

/** What must follow "conform" for it to be true of all these targets. */
function qualifierOf(conforming: readonly TargetResult[]): string {
  return (conforming.some(({ counts }) => counts.notVerified > 0) ? ", as far as checked" : "") +
    (conforming.some(hasBrokenCatalog) ? ", apart from faults in a nested catalog" : "");
}

export function targetConclusion(result: TargetResult): Conclusion {
  const { standing } = result;
  const { title, counts } = targetHeadline(result);
  const conforms = standing === "conforming";
  return {
    tone: conforms && (result.counts.errors > 0 || hasBrokenCatalog(result)) ? "warn" : toneOf(standing),
    headline: title + qualifierOf(conforms ? [result] : []),
    explanation: `${counts}. ${REMARKS[standing] ?? ""}`.trimEnd(),
  };
}

export function sweepConclusion(report: Report): Conclusion {
  const { totals: { standings }, targets, command, incomplete } = report;
  const { title, counts } = runHeadline(report, subjectOf(command));
  const conforming = targets.filter(({ standing }) => standing === "conforming");
  const isClean = conforming.length === targets.length && !incomplete;
  return {
    tone: standings.broken > 0 ? "bad" : !isClean ? "unknown" : conforming.some(hasBrokenCatalog) ? "warn" : "good",
    headline: title + qualifierOf(conforming),
    explanation: `${counts}.`,
  };
}
