import type { Problem, TextDocument } from "../document/document.ts";
import type { Path } from "../document/json/value.ts";
import { LEFT_FOR_SIGNER } from "../document/repair_rounds.ts";
import type { Recorder } from "../engine/recorder.ts";
import type { Rule } from "../engine/rule.ts";
import type { EntryHistory } from "../engine/scope.ts";
import type { IoFailure } from "../io/failure.ts";
import type { HttpRequest, Reply } from "../io/http/client.ts";
import type { Fetched, Fetcher } from "./fetcher.ts";

/** What all the inspections of one target share. */
export interface InspectionSettings {
  fetcher: Fetcher;
  /** The time against which signatures expire. */
  now: Date;
  /** Whether --live asks for handshakes with endpoints. */
  isLive: boolean;
}

/** What is being inspected. */
export interface InspectionScope {
  document: TextDocument;
  /** Where paths start in the document. */
  prefix?: Path;
  /** The identifier of the entry that led here. */
  entry?: string;
  /** That entry's, when entries are listed. */
  history?: EntryHistory;
  address: string;
  url?: URL;
  route?: readonly string[];
  /** Errors count as warnings. */
  isLowered?: boolean;
  /** Why nothing is repaired here: a signature or digest covers it, or it is no file of its own. */
  unrepairable?: "covered" | "embedded";
}

/**
 * The document that a check of an artifact looks at, and what it fetches through. It keeps nothing: what the check says
 * goes to the recorder, under this entry and address.
 */
export class Inspection {
  readonly recorder: Recorder;

  constructor(recorder: Recorder, private readonly settings: InspectionSettings, readonly scope: InspectionScope) {
    const { entry, address, history, isLowered } = scope;
    this.recorder = recorder.within({ entry, address, history, errors: isLowered ? "lowered" : undefined });
  }

  get now(): Date {
    return this.settings.now;
  }

  get isLive(): boolean {
    return this.settings.isLive;
  }

  get mayFollow(): boolean {
    return this.settings.fetcher.mayFollow;
  }

  /** For another document, a part of this one, or lowered errors. */
  with(changes: Partial<InspectionScope>): Inspection {
    const { scope } = this;
    const prefix = changes.document ? undefined : scope.prefix;
    return new Inspection(this.recorder, this.settings, { ...scope, prefix, ...changes });
  }

  /** For a value inside this one. Paths then start there. */
  at(...steps: Path): Inspection {
    return this.with({ prefix: [...this.scope.prefix ?? [], ...steps] });
  }

  /** A problem with neither path nor range is about the document as a whole. The path must exist. */
  report(problem: Problem): void {
    const { document, prefix, unrepairable } = this.scope;
    const path = prefix ? [...prefix, ...problem.path ?? []] : problem.path;
    this.recorder.reportConcurrently(document, {
      ...unrepairable ? withoutRepair(problem, unrepairable) : problem,
      path,
    });
  }

  /** The checks ran. They pass unless something is reported against them. */
  ran(...rules: Rule[]): void {
    this.recorder.ran(...rules);
  }

  notOffered(reason: string, ...rules: Rule[]): void {
    this.recorder.notOffered(reason, ...rules);
  }

  notVerified(reason: string, ...rules: Rule[]): void {
    this.recorder.notVerified(reason, ...rules);
  }

  /** Gets what this artifact refers to, once for each target. Without --follow, only what is at hand is got. */
  fetch(reference: string, accept?: string): Promise<Fetched> {
    return this.settings.fetcher.fetch(reference, this.scope, accept);
  }

  /** One request of a handshake, under the address guard and the limits for each host. */
  send(request: Omit<HttpRequest, "ledBy">): Promise<Reply | IoFailure> {
    return this.settings.fetcher.send({ ...request, ledBy: this.scope.route ?? [] });
  }
}

function withoutRepair(problem: Problem, reason: InspectionScope["unrepairable"]): Problem {
  const { repair, replacement, rewrite, ...rest } = problem;
  const isLeft = reason === "covered" && (repair ?? replacement ?? rewrite) !== undefined;
  return isLeft ? { ...rest, fix: rest.fix + LEFT_FOR_SIGNER } : rest;
}

/** Runs an inspection, and settles what it found. */
export async function inspect<Result>(
  recorder: Recorder,
  settings: InspectionSettings,
  scope: InspectionScope,
  check: (inspection: Inspection) => Promise<Result>,
): Promise<Result> {
  const result = await check(new Inspection(recorder, settings, scope));
  recorder.settle();
  return result;
}
