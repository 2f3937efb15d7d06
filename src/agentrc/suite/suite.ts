import pLimit from "p-limit";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Recorder } from "../../engine/recorder.ts";
import type { Detail } from "../../engine/finding.ts";
import type { Observations } from "../../engine/result.ts";
import type { Rule } from "../../engine/rule.ts";
import { IoFailure, systemReason } from "../../io/failure.ts";
import { shellQuote } from "../../io/http/curl.ts";
import { listen } from "../../io/http/server.ts";
import { type Scratch, scratchFolder } from "../../io/scratch.ts";
import { count, quote } from "../../text/phrases.ts";
import { profileNamed } from "../profiles.ts";
import { type Implementation, PROTOCOL_VERSION } from "../protocol.ts";
import { Draw, freshSeed } from "./harness/draw.ts";
import { LoopbackRegistry } from "./harness/oci_registry.ts";
import { adapterDescribes, CASES, SUITE_RULES } from "./rules.ts";
import { type Bench, type Case, CaseFailure, CaseUnverified, inWords, Trial } from "./harness/trial.ts";

export interface SuiteOptions {
  /** How the report names the implementation. */
  name: string;
  /** Claimed by the user, besides what the implementation claims itself. */
  claims?: readonly string[];
  /** The only cases to run. */
  only?: ReadonlySet<Rule>;
  /** Decides every name and policy in the fixtures. A fresh one is drawn when it is absent. */
  seed?: number;
  /** A folder in which the fixtures stay. */
  keepIn?: string;
  /** The adapter's command, for a finding to show how to send its request again. */
  command?: string;
  /** Hears the origin of the server that the suite starts. */
  onListen?(origin: string): void;
}

const CASES_AT_ONCE = 4;
const LATE_CHECK_MS = 1200;

export async function runSuite(implementation: Implementation, options: SuiteOptions): Promise<Observations> {
  const recorder = new Recorder(options.name, SUITE_RULES);
  const { profiles, ...told } = await describe(implementation, recorder);
  const claims = new Set([...profiles, ...options.claims ?? []]);
  if (claims.size === 0 && !recorder.hasError) {
    recorder.report(adapterDescribes, {
      message: "no profile is claimed, so nothing was tested",
      fix: 'list "profiles" in describe, or pass --claim',
    });
  }
  const cases: Case[] = [];
  for (const each of CASES) {
    const { rule, alsoNeeds } = each;
    if (alsoNeeds) recorder.require(rule);
    if (!claims.has(rule.profile)) recorder.notOffered("its profile is not claimed", rule);
    else if (alsoNeeds && !claims.has(alsoNeeds)) recorder.notOffered(`${alsoNeeds} is not claimed too`, rule);
    else if (options.only?.has(rule) ?? true) cases.push(each);
  }
  const seed = recorder.seed = options.seed ?? freshSeed();
  recorder.amounts = { cases: cases.length };
  recorder.extent = `in ${count(cases.length, "case")} with seed ${seed}`;

  const folder = fixtureFolder(options.keepIn);
  const registry = new LoopbackRegistry();
  const server = await listen(registry.handle);
  options.onListen?.(server.url);
  try {
    const bench: Bench = { implementation, claims, ...told, registry, registryHost: new URL(server.url).host };
    const inTurn = pLimit(CASES_AT_ONCE);
    const endings = await Promise.all(cases.map((each) => {
      const draw = new Draw(seed, each.rule.id);
      // The folder's name must not tell the implementation which case it is in.
      const trial = new Trial(bench, join(folder.path, draw.word()), draw);
      return endingOf(withLateChecks(inTurn(() => each.run(trial)), trial), trial, options);
    }));
    for (const [at, { rule }] of cases.entries()) {
      const ending = endings[at];
      if (ending instanceof CaseUnverified) recorder.notVerified(ending.message, rule);
      else if (ending) recorder.report(rule, ending);
      else recorder.ran(rule);
    }
  } finally {
    // Not awaited: an implementation that hangs may hold a connection open.
    void server.close();
    if (options.keepIn === undefined) folder.remove();
  }
  return recorder.observations();
}

async function describe(
  implementation: Implementation,
  recorder: Recorder,
): Promise<{ profiles: string[] } & Pick<Bench, "unenforceable" | "toolCommand">> {
  const response = await implementation({ operation: "describe" }, {});
  const { reply } = response;
  recorder.ran(adapterDescribes);
  if (reply?.status !== "ok") {
    const cause = response.reply ? `it answered ${inWords(response.reply)}` : response.failure;
    recorder.report(adapterDescribes, { message: `the adapter did not describe itself: ${cause}` });
    if (!reply) recorder.obstacle = "unreachable";
    return { profiles: [] };
  }
  const unknown = reply.profiles?.find((name) => !profileNamed(name));
  if (unknown !== undefined) {
    recorder.report(adapterDescribes, { message: `the claimed profile ${quote(unknown)} does not exist in draft.4` });
  }
  return {
    profiles: reply.profiles?.flatMap((name) => profileNamed(name) ?? []) ?? [],
    unenforceable: reply.unenforceable,
    toolCommand: reply.toolCommand,
  };
}

/** Paths go into Agentfiles and scripts, which have no quoting, so the folder's must be plain. */
function fixtureFolder(keepIn?: string): Scratch {
  const isPlain = (path: string): boolean => /^[\w/\\:.~+-]+$/.test(path);
  try {
    if (keepIn !== undefined) Deno.mkdirSync(keepIn, { recursive: true });
    const folder = scratchFolder(keepIn);
    if (isPlain(folder.path)) return folder;
    folder.remove();
    throw new Error(
      `${quote(folder.path)} has a space or another special character; choose a plainer folder with TMPDIR or --keep`,
    );
  } catch (error) {
    throw new IoFailure("unwritable", `cannot write the fixtures: ${systemReason(error)}`);
  }
}

/** Waiting takes no turn from other cases. A late failure outranks "not verified". */
async function withLateChecks(running: Promise<void>, { lateChecks }: Trial): Promise<void> {
  const unverified = await running.catch((error) => error instanceof CaseUnverified ? error : Promise.reject(error));
  if (lateChecks.length > 0) await sleep(LATE_CHECK_MS);
  for (const check of lateChecks) check();
  if (unverified) throw unverified;
}

async function endingOf(
  running: Promise<void>,
  trial: Trial,
  { keepIn, command }: SuiteOptions,
): Promise<Detail | CaseUnverified | undefined> {
  try {
    await running;
  } catch (error) {
    if (error instanceof CaseUnverified) return error;
    if (!(error instanceof CaseFailure)) throw error;
    const { message, expected, actual } = error.detail;
    const withoutPlanted = Object.values(trial.env).reduce((text, secret) => text.replaceAll(secret, "***"), actual);
    if (keepIn === undefined || command === undefined) {
      const fix = command && "run again with --keep FOLDER to see the fixture and the request";
      return { message, expected, actual: withoutPlanted.replaceAll(trial.folder, "<fixture>"), fix };
    }
    const request = JSON.stringify({ protocol: PROTOCOL_VERSION, ...trial.lastRequest });
    return { message, expected, actual: withoutPlanted, reproduce: [`printf %s ${shellQuote(request)} | ${command}`] };
  }
}
