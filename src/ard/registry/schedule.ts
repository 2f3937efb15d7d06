import type { Recorder } from "../../engine/recorder.ts";
import { Blocked, type CheckedClient } from "./client/checked_client.ts";
import { CutShort, MOST_REQUESTS, Unverifiable } from "./client/connection.ts";
import { recordReason } from "./probes/comparison.ts";
import { KnownEntries } from "./probes/known_entries.ts";
import { type Probe, type ProbeContext, RegistryClosed } from "./probes/probe.ts";
import { errorRules, mostTellingFirst } from "./selection.ts";

/** Runs the probes and all that they wait for, each once, and each as soon as it can. */
export async function runProbes(
  probes: readonly Probe[],
  client: CheckedClient,
  userTexts: readonly string[],
  given: Pick<ProbeContext, "expected" | "revision"> = {},
): Promise<void> {
  const { recorder, connection } = client;
  const known = new KnownEntries();
  const started = new Map<Probe, Promise<unknown>>();
  const results = new Map<Probe, unknown>();
  /** The probes that had less to go on than they asked for, or that wait for one which had. */
  const starved = new Map<Probe, CutShort>();

  function start(probe: Probe): Promise<unknown> {
    if (!started.has(probe)) started.set(probe, runWhenReady(probe));
    return started.get(probe)!;
  }

  async function runWhenReady(probe: Probe): Promise<void> {
    const awaited = [...probe.needs, ...probe.after ?? []];
    await Promise.allSettled(awaited.map(start));
    for (const needed of probe.needs) await start(needed);
    const missedInput = awaited.map((other) => starved.get(other)).find(Boolean);
    if (missedInput && connection.hasGivenUp) throw missedInput;
    const cutsBefore = connection.cuts.length;

    function hasConcluded(other: Probe): boolean {
      if (!awaited.includes(other)) throw new Error(`a probe reads one that it does not wait for: ${other.sends}`);
      return results.has(other);
    }
    function resultOf<Result>(other: Probe<Result>): Result {
      if (!hasConcluded(other)) throw new Error(`a probe reads one that has no result: ${other.sends}`);
      return results.get(other) as Result;
    }
    try {
      results.set(probe, await probe.run({ client, recorder, known, userTexts, ...given, resultOf, hasConcluded }));
    } catch (error) {
      // "Too little data" would blame the registry for what we did not ask.
      const isForWantOfData = error instanceof Unverifiable && !(error instanceof Blocked);
      throw (isForWantOfData && cutOf()) || error;
    } finally {
      const cut = cutOf();
      if (cut) starved.set(probe, cut);
    }

    function cutOf(): CutShort | undefined {
      return connection.cuts[cutsBefore] ?? probe.needs.map((needed) => starved.get(needed)).find(Boolean);
    }
  }

  const planned = probes.filter(({ usesLeftovers }) => !usesLeftovers);
  // A budget that may run out should finish some checks, and not begin them all.
  if (connection.maxRequests < MOST_REQUESTS) {
    for (const probe of mostTellingFirst(planned)) await Promise.allSettled([start(probe)]);
  }
  // Confirming an error takes requests, and checks that can only warn get what is left.
  await Promise.allSettled(planned.filter((probe) => errorRules(probe) > 0).map(start));
  await Promise.allSettled(planned.map(start));
  await Promise.allSettled(probes.map(start));
  await client.replies.review();
  // Gaps are explained last, because the reply to any probe may still decide a rule.
  for (const probe of new Set([...probes, ...started.keys()])) {
    // A rule that any reply may decide might have been decided by one that was never asked for.
    const cut = starved.get(probe) ?? (probe.ifUndecided ? connection.cuts[0] : undefined);
    await explainGaps(probe, start(probe), recorder, cut);
  }
}

async function explainGaps(
  probe: Probe,
  ending: Promise<unknown>,
  recorder: Recorder,
  cut?: CutShort,
): Promise<void> {
  const undecided = probe.decides.filter((rule) => !recorder.outcomeOf(rule));
  try {
    await ending;
    if (cut) recordReason(recorder, undecided, cut);
    else if (probe.ifUndecided) recorder.notVerified(probe.ifUndecided, ...undecided);
  } catch (error) {
    // What other replies showed of a rule does not stand in for a probe that was cut short.
    const rules = error instanceof CutShort ? [...probe.decides] : undecided;
    if (!(error instanceof RegistryClosed)) recordReason(recorder, rules, error);
  }
}
