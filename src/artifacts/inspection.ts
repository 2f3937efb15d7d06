import type { Problem, TextDocument } from "../document/document.ts";
import type { Path } from "../document/json/value.ts";
import type { Recorder } from "../engine/recorder.ts";
import type { Rule } from "../engine/rule.ts";
import type { IoFailure } from "../io/failure.ts";
import type { HttpRequest, Reply } from "../io/http/client.ts";
import type { Fetched, Fetcher } from "./fetcher.ts";
import { InspectionLog } from "./inspection_log.ts";
import type { Trail } from "./trail.ts";

/** What all the inspections of one target share. */
export interface Workbench {
  log: InspectionLog;
  fetcher: Fetcher;
  /** The time against which signatures expire. */
  now: Date;
  /** Whether --live asks for handshakes with endpoints. */
  isLive: boolean;
}

/** What is being inspected. */
export interface Scope {
  document: TextDocument;
  /** Where paths start in the document. */
  prefix?: Path;
  /** The identifier of the entry that led here. */
  entry?: string;
  /** That entry's, when entries are listed. */
  trail?: Trail;
  address: string;
  url?: URL;
  route?: readonly string[];
  /** Errors count as warnings. */
  isLowered?: boolean;
}

/**
 * What a check of an artifact reports to, and fetches through. Each finding and gap is given its entry and address.
 * Checks may run concurrently: the log puts everything in order.
 */
export class Inspection {
  constructor(private readonly bench: Workbench, readonly scope: Scope) {}

  get now(): Date {
    return this.bench.now;
  }

  get isLive(): boolean {
    return this.bench.isLive;
  }

  get mayFollow(): boolean {
    return this.bench.fetcher.mayFollow;
  }

  /** For another document, a part of this one, or lowered errors. */
  with(changes: Partial<Scope>): Inspection {
    const { scope } = this;
    const prefix = changes.document ? undefined : scope.prefix;
    const isLowered = scope.isLowered || changes.isLowered;
    return new Inspection(this.bench, { ...scope, prefix, ...changes, isLowered });
  }

  /** For a value inside this one. Paths then start there. */
  at(...steps: Path): Inspection {
    return this.with({ prefix: [...this.scope.prefix ?? [], ...steps] });
  }

  /** A problem with neither path nor range is about the document as a whole. The path must exist. */
  report(problem: Problem): void {
    const { document, prefix, entry, address } = this.scope;
    const severity = problem.severity ?? problem.rule.severity;
    const isLowered = severity === "error" && this.scope.isLowered;
    this.scope.trail?.reports.push({ rule: problem.rule, severity, message: problem.message });
    this.bench.log.add(document, {
      ...problem,
      path: prefix ? [...prefix, ...problem.path ?? []] : problem.path,
      severity: isLowered ? "warning" : severity,
      isLowered,
      subject: entry ?? problem.subject,
      entry,
      address,
    });
  }

  /** The checks ran. They pass unless something is reported against them. */
  ran(...rules: Rule[]): void {
    this.bench.log.outcomes.ran(...rules);
    for (const rule of rules) this.scope.trail?.ran.add(rule);
  }

  notOffered(reason: string, ...rules: Rule[]): void {
    this.bench.log.outcomes.notOffered(reason, ...rules);
  }

  notVerified(reason: string, ...rules: Rule[]): void {
    const { entry, address } = this.scope;
    for (const rule of rules) {
      this.bench.log.addGap(rule, { reason, entry, address });
      this.scope.trail?.gaps.push({ rule, reason });
    }
  }

  /** Gets what this artifact refers to, once for each target. Without --follow, only what is at hand is got. */
  fetch(reference: string, accept?: string): Promise<Fetched> {
    return this.bench.fetcher.fetch(reference, this.scope, accept);
  }

  /** One request of a handshake, under the address guard and the limits for each host. */
  send(request: Omit<HttpRequest, "ledBy">): Promise<Reply | IoFailure> {
    return this.bench.fetcher.send({ ...request, ledBy: this.scope.route ?? [] });
  }
}

/** Runs an inspection, and settles what it found. */
export async function inspect<Result>(
  recorder: Recorder,
  tools: Omit<Workbench, "log">,
  scope: Scope,
  check: (inspection: Inspection) => Promise<Result>,
): Promise<Result> {
  const log = new InspectionLog(recorder);
  const result = await check(new Inspection({ ...tools, log }, scope));
  log.commit();
  return result;
}
