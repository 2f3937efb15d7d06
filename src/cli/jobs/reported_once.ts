import { resolve } from "node:path";
import type { Finding } from "../../engine/finding.ts";
import type { CheckResult, Observations } from "../../engine/result.ts";
import { REPORTED_ELSEWHERE } from "../../engine/standing_gaps.ts";
import { statIfThere } from "../../io/files.ts";
import { looksLikeUrl } from "../../io/http/url.ts";
import type { NamedJob } from "../checking/run_checks.ts";

type Job = NamedJob[1];

/** A job that runs once, at its turn or when an earlier one needs to know what it finds. */
interface Owner {
  name: string;
  job: Job;
  early?: Promise<Observations>;
  faults?: Promise<Set<string>>;
}

/**
 * Keeps a fault from being reported by every target that leads to its file. It stays with the file's own target, or
 * where the file has none, with the first target that finds it.
 */
export class ReportedOnce {
  readonly #owners = new Map<string, Owner>();
  /** The target that reported each fault of a file that is no target. */
  readonly #reporters = new Map<string, string>();

  /** Gives no job for a file or folder that already has one, however its path is spelled. */
  add([name, job]: NamedJob): NamedJob[] {
    const path = resolve(name);
    if (this.#owners.has(path)) return [];
    const owner: Owner = { name, job };
    this.#owners.set(path, owner);
    return [[name, async (...context) => {
      const observing = owner.early ?? job(...context);
      owner.early = undefined;
      await (owner.faults ??= observing.then(faultsIn));
      return this.#withoutRepeats(await observing, owner, context);
    }]];
  }

  async #withoutRepeats(observations: Observations, self: Owner, context: Parameters<Job>): Promise<Observations> {
    const elsewhere = new Map<Finding, string>();
    for (const finding of observations.findings) {
      const { document } = finding;
      if (document === undefined || looksLikeUrl(document)) continue;
      const owner = this.#ownerOf(document);
      if (owner === self) continue;
      const fault = faultOf(finding);
      if (owner) owner.faults ??= (owner.early = owner.job(...context)).then(faultsIn);
      const reporter = owner && (await owner.faults)!.has(fault) ? owner.name : this.#reporters.get(fault);
      if (reporter === undefined) this.#reporters.set(fault, self.name);
      else elsewhere.set(finding, reporter);
    }
    return elsewhere.size === 0 ? observations : without(elsewhere, observations, self.name);
  }

  /** A member of an archive is named after the archive, with a "!" between them. */
  #ownerOf(document: string): Owner | undefined {
    return this.#owners.get(resolve(statIfThere(document) ? document : document.replace(/!.*/s, "")));
  }
}

function faultOf({ rule, document, place, pointer, message }: Finding): string {
  return JSON.stringify([rule.id, resolve(document ?? ""), place?.line, place?.column, pointer, message]);
}

function faultsIn({ findings }: Observations): Set<string> {
  return new Set(findings.map(faultOf));
}

/** What another target's error keeps from passing is not verified here, so that no profile passes by its absence. */
function without(elsewhere: Map<Finding, string>, observations: Observations, self: string): Observations {
  const findings = observations.findings.filter((finding) => !elsewhere.has(finding));
  const stillFailing = new Set(findings.map(({ rule }) => rule));
  const moved = new Set([...elsewhere.keys()].map(({ rule }) => rule));
  const errors = [...elsewhere].filter(([{ severity, isLowered }, by]) =>
    (severity === "error" || isLowered) && by !== self
  );
  const errorsByRule = Map.groupBy(errors, ([{ rule }]) => rule);
  for (const [{ profile }, own] of [...errorsByRule]) {
    // A profile goes by the checks that carry its meaning, so one of them must be held back.
    const core = observations.checks
      .filter(({ rule, outcome }) => rule.profile === profile && rule.core && outcome !== "not-offered");
    if (core.length > 0 && !core.some(({ rule }) => errorsByRule.has(rule))) errorsByRule.set(core[0].rule, own);
  }
  const checks = observations.checks.flatMap((check): CheckResult[] => {
    const { rule } = check;
    if (!moved.has(rule) && !errorsByRule.has(rule)) return [check];
    const added = [...new Map(errorsByRule.get(rule)?.map(([{ entry }, by]) => [by, entry]))]
      .map(([address, entry]) => ({ reason: REPORTED_ELSEWHERE, entry, address }));
    const gaps = [...check.gaps ?? [], ...added];
    if (stillFailing.has(rule)) return [gaps.length > 0 ? { ...check, gaps } : check];
    return gaps.length > 0 ? [{ ...check, outcome: "not-verified", reason: gaps[0].reason, gaps }] : [];
  });
  return { ...observations, findings, checks };
}
