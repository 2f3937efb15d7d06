import pLimit from "p-limit";
import type { Detail } from "../../../engine/finding.ts";
import { Recorder } from "../../../engine/recorder.ts";
import type { Observations } from "../../../engine/result.ts";
import { lossyText, utf8 } from "../../../io/streams.ts";
import { count, shorten } from "../../../text/phrases.ts";
import { isPrinted } from "../../mock/markers.ts";
import {
  CONTEXT_FIX,
  type Form,
  openSite,
  type Question,
  QUESTIONS,
  ROOT_FIX,
  VERSIONED,
  WITH_BASE_CONTEXT,
} from "./questions.ts";
import { consumerContext, consumerPrints, consumerRootMembers, READER_RULES } from "./rules.ts";
import { type Site, type Visit, visit, type VisitOptions } from "./visit.ts";

export const SITES_AT_ONCE = 3;
const LONGEST_EVIDENCE = 300;

export interface ReaderOptions extends VisitOptions {
  /** The ids of the only rules that are wanted. */
  only?: ReadonlySet<string>;
  atOnce?: number;
}

/** Runs `command`, in which {site} stands for an address, against one mock site for each question. */
export async function assessReader(command: string, options: ReaderOptions): Promise<Observations> {
  const recorder = new Recorder(command, READER_RULES);
  let sites = 0;
  function show(build: (origin: string) => Site): Promise<Visit> {
    sites++;
    return visit(command, build, options);
  }
  const { ordinary, form } = await findReadableForm(show, recorder);
  const questions = QUESTIONS.filter(({ rule }) => options.only?.has(rule.id) ?? true);
  if (!form) reportSilence(ordinary, recorder);
  else recorder.ran(consumerPrints);

  if (!form && (ordinary.requests.size === 0 || ordinary.run.ending !== "exited")) {
    const reason = "the program did not get through an ordinary site";
    recorder.notVerified({ reason, blocker: consumerPrints }, ...questions.map(({ rule }) => rule));
  } else {
    const visits = await pLimit(options.atOnce ?? SITES_AT_ONCE)
      .map(questions, ({ site }) => show((origin) => site(origin, form ?? {})));
    questions.forEach((question, index) => judge(question, visits[index], form && ordinary, recorder));
  }
  recorder.extent = `on ${count(sites, "site")}`;
  return recorder.observations();
}

/** Finds a form of manifest whose entries the program prints, and reports what it needs beyond the plainest. */
async function findReadableForm(
  show: (build: (origin: string) => Site) => Promise<Visit>,
  recorder: Recorder,
): Promise<{ ordinary: Visit; form?: Form }> {
  const plain = await show((origin) => openSite(origin, {}));
  if (showsMarker(plain)) return { ordinary: plain, form: {} };
  if (plain.requests.size === 0 || plain.run.ending !== "exited") return { ordinary: plain };
  const needs = [
    [VERSIONED, consumerRootMembers, "the manifest has specVersion", ROOT_FIX],
    [WITH_BASE_CONTEXT, consumerContext, "they name the base context themselves", CONTEXT_FIX],
  ] as const;
  for (const [form, rule, condition, fix] of needs) {
    const ordinary = await show((origin) => openSite(origin, form));
    if (!showsMarker(ordinary)) continue;
    recorder.report(rule, { message: `it prints entries only if ${condition}`, fix, ...evidenceOf(plain) });
    return { ordinary, form };
  }
  return { ordinary: plain };
}

function reportSilence(ordinary: Visit, recorder: Recorder): void {
  const { requests, run } = ordinary;
  const cause = requests.size === 0
    ? "it sent no request to the site"
    : "it printed no identifier from an ordinary site";
  const usualFix = requests.size === 0
    ? "check that the command runs by itself, and that it accepts an http:// address on 127.0.0.1"
    : "print the whole identifier of each entry, in any layout";
  recorder.report(consumerPrints, {
    message: run.failure ? `${cause}; ${run.failure}` : cause,
    cause,
    fix: run.ending === "timed-out" ? "have it exit when it is done, or raise --timeout" : usualFix,
    ...evidenceOf(ordinary),
  });
}

/** `ordinary` is a visit whose markers were printed. Without one, a missing marker shows nothing. */
function judge(question: Question, seen: Visit, ordinary: Visit | undefined, recorder: Recorder): void {
  const { rule, subject, fix, isOptional } = question;
  const { site: { source }, requests, run } = seen;
  const wasFetched = source !== undefined && requests.has(`GET ${source}`);
  const report = (message: string, severity?: "warning"): void =>
    recorder.report(rule, { message, severity, fix, ...evidenceOf(seen) });

  if (ordinary && showsMarker(seen, ordinary)) {
    if (!source && !showsMarker(withoutCopies(seen), ordinary)) {
      return recorder.notVerified("it printed identifiers only within a copy of what the site served", rule);
    }
    // An error message may quote the entry that it refuses.
    if (source || run.exitCode === 0 || run.exitCode === ordinary.run.exitCode) recorder.ran(rule);
    else recorder.notVerified(`it printed an identifier, but ${run.failure}`, rule);
  } else if (run.ending !== "exited") {
    recorder.notVerified({ reason: run.failure!, isCutShort: true }, rule);
  } else if (requests.size === 0) {
    recorder.notVerified({ reason: "it sent no request to this site", isCutShort: true }, rule);
  } else if (source && !wasFetched) {
    if (isOptional) recorder.notOffered(`it does not fetch ${subject}`, rule);
    else report(`it did not fetch ${subject}`);
  } else if (!ordinary) {
    if (wasFetched && !isOptional) recorder.ran(rule);
    else recorder.notVerified({ reason: "it prints no identifiers", blocker: consumerPrints }, rule);
  } else if (wasFetched) {
    // The MUST is to fetch it, which it did.
    report(`it fetched ${subject}, but printed no entry from it`, isOptional ? undefined : "warning");
  } else if (isOptional) {
    recorder.notOffered(`it prints no entry from ${subject}`, rule);
  } else {
    report(`it printed no entry from ${subject}`);
  }
}

/** A program whose results go to standard output may name on standard error the entries that it drops. */
function showsMarker(seen: Visit, ordinary?: Visit): boolean {
  const holdsMarker = ({ site }: Visit, text: string): boolean => site.markers.some((each) => isPrinted(each, text));
  const usesStdout = ordinary && holdsMarker(ordinary, lossyText(ordinary.run.stdout));
  return holdsMarker(seen, usesStdout ? lossyText(seen.run.stdout) : seen.run.printed);
}

/** A file that is repeated as it was served shows that it was fetched, and not that its entries were kept. */
function withoutCopies(seen: Visit): Visit {
  const strip = (output: string): string =>
    Object.values(seen.site.files).reduce((rest, { text }) => rest.replaceAll(text.trim(), ""), output);
  const stdout = utf8(strip(lossyText(seen.run.stdout)));
  return { ...seen, run: { ...seen.run, stdout, printed: strip(seen.run.printed) } };
}

function evidenceOf({ requests, run }: Visit): Pick<Detail, "actual"> {
  const output = shorten(run.printed.replace(/\s+/g, " ").trim(), LONGEST_EVIDENCE);
  const sent = shorten([...requests].join(", "), LONGEST_EVIDENCE);
  return { actual: `requests: ${sent || "none"}; output: ${output || "none"}` };
}
