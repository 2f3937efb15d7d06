import { Recorder } from "../../../engine/recorder.ts";
import type { Observations } from "../../../engine/result.ts";
import { runShell, type ShellRun } from "../../../io/shell.ts";
import { lossyText } from "../../../io/streams.ts";
import { drawMarker, isPrinted } from "../../mock/markers.ts";
import { ROUTES } from "../../model/registry_api.ts";
import type { Revision } from "../../model/revision.ts";
import { QUESTIONS } from "./questions.ts";
import { basePathRule, CLIENT_RULES, formRule, requiredRule, searchesRule } from "./rules.ts";
import { resultOf, type Trial } from "./trial.ts";
import { BASE_PATH, type Call, watchedRegistry } from "./watched_registry.ts";

export interface ClientOptions {
  timeoutSeconds: number;
  revision?: Revision;
  /** The ids of the rules that are wanted. */
  only?: ReadonlySet<string>;
  onListen?: (origin: string) => void;
  /** Stands in for the shell. */
  run?: typeof runShell;
}

/** Runs a command that holds `{registry}` once for each question. */
export async function assessClient(command: string, options: ClientOptions): Promise<Observations> {
  const { timeoutSeconds, revision, only } = options;
  const recorder = new Recorder(command, CLIENT_RULES);
  const run: Trial["run"] = async (pageFor) => {
    const { base, calls, close } = await watchedRegistry(pageFor);
    options.onListen?.(new URL(base).origin);
    const ended = await (options.run ?? runShell)(command.replaceAll("{registry}", base), { timeoutSeconds }).finally(
      close,
    );
    judgeRequests(recorder, calls);
    judgePaths(recorder, calls);
    return { ...ended, calls };
  };

  const marker = drawMarker();
  const ordinary = await run((_, base) => ({ results: [resultOf(marker, base)] }));
  if (!ordinary.calls.some(({ route }) => route)) {
    reportNoCall(recorder, ordinary, ordinary.calls);
    return recorder.observations();
  }
  const printsResults = isPrinted(marker, ordinary.printed);
  if (printsResults) recorder.ran(searchesRule);
  else {
    recorder.report(searchesRule, {
      message: "the client did not print the identifier of an ordinary result",
      actual: ordinary.failure,
      fix: "Have the command print the identifier of each result, in any layout, and filter none out.",
    });
  }

  const trial: Trial = {
    recorder,
    revision,
    run,
    printsResults,
    printsOnStdout: isPrinted(marker, lossyText(ordinary.stdout)),
    alwaysFails: ordinary.failure !== undefined,
    judgeRequests: (calls) => judgeRequests(recorder, calls),
  };
  // Any run may hold the request that breaks one of these.
  const needsEveryRun = !only || [requiredRule, formRule, basePathRule].some(({ id }) => only.has(id));
  for (const { rule, ask } of QUESTIONS) {
    if (needsEveryRun || only.has(rule.id)) await ask(trial);
  }
  return recorder.observations();
}

function judgeRequests(recorder: Recorder, calls: readonly Call[]): void {
  for (const { route, faults } of calls) {
    if (!route) continue;
    recorder.ran(requiredRule, formRule);
    for (const { kind, message, cause, fix } of faults) {
      const rule = kind === "required" ? requiredRule : formRule;
      recorder.reportOnce(rule, { message: `in a request to ${route}, ${message}`, cause: `${route} ${cause}`, fix });
    }
  }
}

function judgePaths(recorder: Recorder, calls: readonly Call[]): void {
  for (const { route, url } of calls) {
    if (!route) continue;
    recorder.ran(basePathRule);
    const { path } = ROUTES[route];
    if (url.pathname === BASE_PATH + path) continue;
    recorder.reportOnce(basePathRule, {
      message: `the client did not call ${route} at the registry's URL`,
      expected: BASE_PATH + path,
      actual: url.pathname,
      fix: `Add ${path} to the URL as text. Resolving it as a relative URL drops a part of the path.`,
    });
  }
}

function reportNoCall(recorder: Recorder, { failure }: ShellRun, calls: readonly Call[]): void {
  const asked = calls.length > 0 ? `it asked for ${calls[0].url.pathname}` : undefined;
  recorder.report(searchesRule, {
    message: "the command called none of /search, /explore and /agents",
    actual: [asked, failure].filter(Boolean).join(", and ") || undefined,
    fix: "Put {registry} where the command takes a registry's base URL, and give it something to search for.",
  });
  const others = CLIENT_RULES.filter((rule) => rule !== searchesRule);
  recorder.notVerified({ reason: "the command did not call the registry", blocker: searchesRule }, ...others);
}
