import type { Recorder } from "../../../engine/recorder.ts";
import type { Rule } from "../../../engine/rule.ts";
import { CheckedClient, NotOffered } from "../client/checked_client.ts";
import { Unverifiable } from "../client/connection.ts";
import { type Evidence, reportEvidence } from "../client/evidence.ts";
import type { Page } from "../client/paged_reply.ts";

export interface Suspicion extends Evidence {
  /** One reply shows the fault by itself, so data that moves cannot explain it. */
  isPlain?: boolean;
}

/** Compares answers. It throws `NotOffered` or `Unverifiable` when it cannot conclude. */
export type Comparison = (client: CheckedClient) => Promise<Suspicion | undefined>;

export const MOVED = "the data changed during the run";
/** The share of the budget up to which a round of confirmation is cheap. */
const CHEAP_SHARE = 1 / 20;

/** Runs a comparison and records its outcome under `rule`. Returns whether it passed. */
export async function decide(client: CheckedClient, rule: Rule, compare: Comparison): Promise<boolean> {
  const hasPassed = await orRecorded(client.recorder, [rule], async () => {
    const first = client.fork();
    const suspicion = await compare(first);
    if (!suspicion) {
      client.recorder.ran(rule);
      return true;
    }
    const { isPlain, ...evidence } = suspicion;
    // One fault shows in many comparisons, and confirming each would use up the budget.
    if (!isPlain && client.recorder.outcomeOf(rule) === "failed") return false;
    if (!isPlain) await confirm(first, compare);
    reportEvidence(client.recorder, rule, evidence);
    return false;
  });
  return hasPassed === true;
}

/** Asks again, and stops at the first page that shows other data: further requests could confirm nothing. */
class Rereading extends CheckedClient {
  constructor(private readonly first: CheckedClient) {
    super(first.connection, first.recorder, first.replies);
  }

  override async page(...asked: Parameters<CheckedClient["page"]>): Promise<Page> {
    const page = await super.page(...asked);
    const before = this.first.readings;
    if (this.readings.split("\n").some((reading) => !before.includes(reading))) throw new Unverifiable(MOVED);
    return page;
  }
}

/** An inconsistency counts only when it shows again on data that stood still. Twice, where a round is cheap. */
async function confirm(first: CheckedClient, compare: Comparison): Promise<void> {
  for (let round = 0; round < 2; round++) {
    const again = new Rereading(first);
    if (!await compare(again) || again.readings !== first.readings) throw new Unverifiable(MOVED);
    if (again.requestsMade > first.connection.maxRequests * CHEAP_SHARE) return;
  }
}

/** The work's result. When it cannot conclude, undefined, and the reason is recorded for `rules`. */
export async function orRecorded<T>(
  recorder: Recorder,
  rules: Rule[],
  work: () => Promise<T>,
): Promise<T | undefined> {
  try {
    return await work();
  } catch (error) {
    recordReason(recorder, rules, error);
  }
}

/** Records why a check could not conclude. Any other error is a bug, and is thrown again. */
export function recordReason(recorder: Recorder, rules: Rule[], error: unknown): void {
  if (error instanceof NotOffered) recorder.notOffered(error.message, ...rules);
  else if (error instanceof Unverifiable) recorder.notVerified(error, ...rules);
  else throw error;
}

/** The first suspicion. Later tests are not run, since one of them may be unable to conclude. */
export function firstSuspicion(...tests: (() => Suspicion | undefined)[]): Suspicion | undefined {
  for (const test of tests) {
    const suspicion = test();
    if (suspicion) return suspicion;
  }
}

/** For a request that only adds evidence: the registry may turn it down. */
export async function ifOffered<T>(work: Promise<T>): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    if (!(error instanceof NotOffered)) throw error;
  }
}

/** As `Promise.all`, but no request is still under way when it rejects. */
export async function together<T extends readonly unknown[] | []>(
  works: T,
): Promise<{ -readonly [K in keyof T]: Awaited<T[K]> }> {
  await Promise.allSettled(works);
  return Promise.all(works);
}

export function tooLittleData(what: string): Unverifiable {
  return new Unverifiable(`too little data: ${what}`);
}
