import type { Rule } from "../../../engine/rule.ts";
import type { ShellRun } from "../../../io/shell.ts";
import { lossyText } from "../../../io/streams.ts";
import { quote } from "../../../text/phrases.ts";
import type { Entry } from "../../mock/entry.ts";
import { drawMarker, drawToken, isPrinted, MARKER_PUBLISHER } from "../../mock/markers.ts";
import { REGISTRY_TYPE } from "../../model/media_type.ts";
import { bareResultRule, pageTokenRule, referralRule } from "./rules.ts";
import { type Question, resultOf, type Trial } from "./trial.ts";
import { BASE_PATH, type Call, watchedRegistry } from "./watched_registry.ts";

// A client that asks for more but never returns the token would otherwise not stop.
const MOST_TOKENS = 20;

/** A client that failed may have been about to do the optional thing. */
function leftUndone({ recorder }: Trial, rule: Rule, reason: string, { failure }: ShellRun): void {
  if (failure) recorder.notVerified(`${reason}, and ${failure}`, rule);
  else recorder.notOffered(reason, rule);
}

const paging: Question = {
  rule: pageTokenRule,
  async ask(trial) {
    const core = drawToken();
    // Escaping, unescaping, a change of case and the loss of padding each change it.
    const token = `${core}+Ab/%2F==`;
    const isNextPage = ({ pageToken, text }: Call): boolean => Boolean(pageToken) || text.includes(core);
    let issued = 0;
    const run = await trial.run((call, base) => ({
      results: [resultOf(drawMarker(), base)],
      pageToken: isNextPage(call) || ++issued > MOST_TOKENS ? undefined : token,
    }));
    const later = run.calls.filter((call) => call.route && isNextPage(call));
    if (later.length === 0) return leftUndone(trial, pageTokenRule, "the client asked for no second page", run);

    trial.recorder.ran(pageTokenRule);
    for (const { pageToken, route } of later.filter((call) => call.pageToken !== token)) {
      const place = route === "list" ? "the parameter pageToken, escaped once" : "pageToken, at the root of the body";
      trial.recorder.reportOnce(pageTokenRule, {
        message: pageToken
          ? "the client changed the page token"
          : "the client returned the token, but not as pageToken",
        ...Boolean(pageToken) && { expected: quote(token), actual: quote(String(pageToken)) },
        fix: `Send the token as it came, in ${place}.`,
      });
    }
  },
};

const referral: Question = {
  rule: referralRule,
  async ask(trial) {
    const peer = await watchedRegistry((_, base) => ({ results: [resultOf(drawMarker(), base)] }));
    const referrals = [{
      identifier: `urn:air:${MARKER_PUBLISHER}:registry:${drawToken()}`,
      displayName: "Referred registry",
      type: REGISTRY_TYPE,
      url: `${peer.base}/search`,
    }];
    const run = await trial.run((_, base) => ({ results: [resultOf(drawMarker(), base)], referrals }))
      .finally(peer.close);
    const searches = peer.calls.filter(({ route }) => route === "search");
    if (searches.length === 0) return leftUndone(trial, referralRule, "the client searched no referred registry", run);

    trial.judgeRequests(searches);
    trial.recorder.ran(referralRule);
    const expected = `${BASE_PATH}/search`;
    for (const { url } of searches.filter(({ url }) => url.pathname !== expected)) {
      const isAdded = /\/search\/+search\/*$/.test(url.pathname);
      trial.recorder.reportOnce(referralRule, {
        message: `the client ${isAdded ? "added /search to" : "changed the path of"} a referral's url`,
        severity: isAdded && trial.revision === "2026-11" ? "error" : "warning",
        expected,
        actual: url.pathname,
        fix: "Post the search to the referral's url as it is.",
      });
    }
  },
};

const bareResult: Question = {
  rule: bareResultRule,
  async ask({ recorder, run, printsResults, printsOnStdout, alwaysFails }) {
    if (!printsResults) return recorder.notVerified("the client printed no ordinary result", bareResultRule);
    const marker = drawMarker();
    const neighbour = drawMarker();
    const shows = (entry: Entry, { stdout, printed }: ShellRun): boolean =>
      isPrinted(entry, printsOnStdout ? lossyText(stdout) : printed);
    const bare = await run(({ route }, base) => ({
      results: [route === "search" ? { identifier: marker.identifier } : drawMarker(), resultOf(neighbour, base)],
    }));
    const { calls, failure, ending } = bare;
    if (!calls.some(({ route }) => route === "search")) {
      return recorder.notOffered("the client did not search", bareResultRule);
    }
    const isShown = shows(marker, bare);
    if (!isShown && ending !== "exited") return recorder.notVerified(failure!, bareResultRule);
    // A client that refuses a result often names it in its error message, and may still exit with 0.
    if (isShown && (!failure || alwaysFails)) {
      if (shows(neighbour, bare)) return recorder.ran(bareResultRule);
      const ordinary = await run((_, base) => ({ results: [resultOf(marker, base), resultOf(neighbour, base)] }));
      const printsOnlyFirst = !shows(neighbour, ordinary);
      if (printsOnlyFirst) return recorder.ran(bareResultRule);
    }
    recorder.report(bareResultRule, {
      message: `the client ${failure || isShown ? "failed on" : "did not print"} a result that has only an identifier`,
      cause: "bare result",
      actual: failure ?? (isShown ? "it named that result, but lost the ordinary one after it" : undefined),
      fix: "Treat every member of a result as optional, except identifier.",
    });
  },
};

export const QUESTIONS: readonly Question[] = [paging, referral, bareResult];
