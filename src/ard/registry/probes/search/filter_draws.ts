import type { Rule } from "../../../../engine/rule.ts";
import { quote } from "../../../../text/phrases.ts";
import { type Federation, LARGEST_PAGE } from "../../../model/registry_api.ts";
import type { CheckedClient, Walk } from "../../client/checked_client.ts";
import { FILTER_RULES, PAGING } from "../../client/request_rules.ts";
import { FILTER_FAULTS, FORWARD_THE_FILTER } from "../../client/search_filter_check.ts";
import { walkPages } from "../../client/walk.ts";
import { decide, ifOffered, type Suspicion, together } from "../comparison.ts";
import { federationModes } from "./federation_modes.ts";
import { A_FILTER, type Constraint, FilteredSearch, walkSearch, withFilter } from "./filtered_search.ts";
import { absentValue, type KnownEntries } from "../known_entries.ts";
import { searchPaging } from "./paging.ts";
import { circle, leaveToPaging, loss, overlap } from "../paging_faults.ts";
import { drawPairs } from "../pairs.ts";
import type { Probe, ProbeContext } from "../probe.ts";
import { difference, entrySet, intersection } from "../relations.ts";
import { searchFor } from "../sample_searches.ts";
import { singleFilterKeys, type Subject } from "./filter_single_keys.ts";

/** One filtered search. Its key is known to work in the local mode and in large pages. */
interface Draw {
  federation: Federation | undefined;
  subject: Subject;
  pages: "small" | "default" | "large";
  matches: "many" | "few" | "none";
}

/** A budget allows one draw for so many of its requests. */
const REQUESTS_PER_DRAW = 7;
/** About half of the draws take a second page. */
const COST_OF_DRAW = 1.5;
const REQUESTS_TO_CONFIRM = 8;

/** Its result is the draws that remain. */
export const riskiestDraws: Probe<Draw[]> = {
  sends: "filtered searches as clients send them by default, and in small pages",
  owed: "the entries that match, whatever the mode and the page size",
  decides: [FILTER_RULES.term],
  needs: [singleFilterKeys, federationModes],
  after: [searchPaging],
  async run(context) {
    const { client, known, resultOf } = context;
    const subjects = Map.groupBy(resultOf(singleFilterKeys), ({ rule }) => rule === FILTER_RULES.term);
    const plainFirst = [true, false].flatMap((isPlain) => subjects.get(isPlain) ?? []);
    const [riskiest, others] = drawsFor(resultOf(federationModes), plainFirst, known);
    await judgeDraws(context, riskiest);
    return others.slice(0, Math.max(client.connection.maxRequests / REQUESTS_PER_DRAW - riskiest.length, 0));
  },
};

export const furtherDraws: Probe = {
  sends: "filtered searches in which each pair of federation mode, key, page size and number of matches is met",
  owed: riskiestDraws.owed,
  decides: [FILTER_RULES.term],
  needs: [riskiestDraws],
  usesLeftovers: true,
  async run(context) {
    const { client: { connection }, recorder, resultOf } = context;
    if (recorder.outcomeOf(FILTER_RULES.term) === "failed") return;
    const left = connection.maxRequests - connection.requestsSent - REQUESTS_TO_CONFIRM;
    await judgeDraws(context, resultOf(riskiestDraws).slice(0, Math.max(left / COST_OF_DRAW, 0)));
  },
};

/** One cause shows in many draws, so only the first that shows it is confirmed and reported. */
async function judgeDraws({ client, recorder, known }: ProbeContext, draws: Draw[]): Promise<void> {
  const pagingWorks = recorder.outcomeOf(PAGING.search) !== "failed";
  const compare = (client: CheckedClient, draw: Draw): Promise<Blame | undefined> =>
    ifOffered(compareDraw(client, known, draw, pagingWorks)).catch(leaveToPaging);
  const blames = await together(draws.map((draw) => compare(client.fork(), draw)));
  const at = blames.findIndex(Boolean);
  if (at >= 0) await decide(client, blames[at]!.rule, async (client) => (await compare(client, draws[at]))?.suspicion);
}

/** First what a client sends by default, then whatever pairs those and the checks of single keys leave. */
function drawsFor(modes: Draw["federation"][], subjects: Subject[], known: KnownEntries): [Draw[], Draw[]] {
  const [subject] = subjects;
  const riskiest: Draw[] = [
    { federation: undefined, subject, pages: "default", matches: "none" },
    { federation: undefined, subject, pages: "small", matches: "many" },
    { federation: known.federation, subject, pages: "small", matches: "few" },
  ];
  const others = drawPairs<Draw>({
    federation: modes,
    subject: subjects,
    pages: ["large", "small", "default"],
    matches: ["many", "none", "few"],
  }, {
    // An empty set has no second page, so such a draw would only seem to try small pages.
    isPossible: ({ pages, matches }) => pages !== "small" || matches !== "none",
    isMet: (draw) =>
      (draw.federation === known.federation && draw.pages === "large" && draw.matches !== "few") ||
      riskiest.some((each) => Object.entries(each).every(([name, choice]) => draw[name as keyof Draw] === choice)),
  });
  return [riskiest, others];
}

/** The value to filter on, and how many results of the sample are known to have it. */
function valueFor({ subject: { field, sample, values }, matches }: Draw, known: KnownEntries): [string, number] {
  if (matches === "none") return [absentValue(field), 0];
  const perItem = sample.page.items.map((item) => known.valuesOf(item, field));
  const counted = values.map((
    value,
  ): [string, number] => [value, perItem.filter((each) => each.includes(value)).length]);
  // A value tells most when it fills two pages and leaves something out.
  const telling = counted.filter(([, size]) => size >= 2 && size < perItem.length).sort(([, a], [, b]) => b - a);
  return telling.at(matches === "many" ? 0 : -1) ?? counted[0];
}

interface Blame {
  rule: Rule;
  suspicion: Suspicion;
}

async function compareDraw(
  client: CheckedClient,
  known: KnownEntries,
  draw: Draw,
  pagingWorks: boolean,
): Promise<Blame | undefined> {
  const { federation, subject: { field, sample }, pages } = draw;
  const mode = federation ? `federation "${federation}"` : "the default federation";
  const blame = (suspicion?: Suspicion, rule = FILTER_RULES.term): Blame | undefined =>
    suspicion && { rule, suspicion };
  const [value, size] = valueFor(draw, known);
  const constraints: Constraint[] = [[field, [value]]];
  const local = searchFor(sample.text, known);
  const pageSize = { small: Math.ceil(size / 2) || 2, default: undefined, large: LARGEST_PAGE }[pages];
  const request = { ...withFilter(local, constraints), federation, pageSize };
  const goesOn = (walk: Walk): boolean => pagingWorks && pages === "small" && walk.pages.length < 2;
  const found = await walkPages(client, "search", request, goesOn, A_FILTER);
  const drawn = new FilteredSearch(await walkSearch(client, local), found, constraints, known, client);

  const ignored = `a filter is not honoured with federation ${quote(federation ?? "auto")}`;
  if (draw.matches === "none") {
    const stray = drawn.anyResult(ignored);
    const isMerged = (federation ?? "auto") === "auto";
    const fix = isMerged ? FORWARD_THE_FILTER : undefined;
    return blame(stray && { ...stray, fix });
  }
  if (drawn.isBlamed || !pagingWorks) return undefined;

  // Results that tie may change places, so nothing counts as lost before the last page.
  const lossAgainst = (other: Walk): Suspicion | undefined => found.hasEnded ? loss(found, other, "search") : undefined;
  // Only a walk that departs from the known matches is worth more requests. It is then held to its own mode, since
  // other registries' results may displace this one's.
  const expected = { ...drawn.all, items: drawn.knownMatches };
  const showsTerm = found.items.every((item) => known.valuesOf(item, field).length > 0);
  if (size > 0 && showsTerm && !(circle(found) ?? overlap(found, expected) ?? lossAgainst(expected))) {
    return undefined;
  }
  const large = await FilteredSearch.run(client, known, { ...local, federation }, constraints);
  const repeat = circle(found) ?? overlap(found, large.found);
  if (repeat) return blame({ ...repeat, message: `with a filter, ${repeat.message}` }, PAGING.search);
  const lost = lossAgainst(large.found);
  if (lost) {
    const fix = "filter first and cut the page afterwards, or give a pageToken while more matches remain";
    return blame({
      ...lost,
      message: `with ${mode}, a filter finds fewer entries in small pages than in large ones`,
      fix,
    });
  }
  const walked = entrySet(found, true);
  return blame(
    difference(
      FILTER_FAULTS.laterPage,
      walked,
      intersection(walked, large.set),
      "large pages give too",
    ) ??
      large.missingResult(`with ${mode}, a filter drops entries that match`, expected.items),
  );
}
