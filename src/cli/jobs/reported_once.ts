import { resolve } from "node:path";
import type { Finding } from "../../engine/finding.ts";
import type { CheckResult, Observations } from "../../engine/result.ts";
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
  const errorsByProfile = Map.groupBy(errors, ([{ rule }]) => rule.profile);
  const checks = observations.checks.flatMap((check): CheckResult[] => {
    const { rule } = check;
    const isEmptied = moved.has(rule) && !stillFailing.has(rule);
    const own = errorsByProfile.get(rule.profile);
    // One check that carries the profile's meaning is enough to hold it back.
    if (!own || !rule.core || check.outcome === "not-offered") return isEmptied ? [] : [check];
    errorsByProfile.delete(rule.profile);
    const gaps = [...new Map(own.map(([{ entry }, by]) => [by, entry]))]
      .map(([address, entry]) => ({ reason: `${address} has errors, which are reported there`, entry, address }));
    const outcome = stillFailing.has(rule) ? "failed" : "not-verified";
    return [{ ...check, outcome, reason: gaps[0].reason, gaps: [...check.gaps ?? [], ...gaps] }];
  });
  return { ...observations, findings, checks };
}
