import type { Recorder } from "../../../engine/recorder.ts";
import type { Rule } from "../../../engine/rule.ts";
import { quote } from "../../../text/phrases.ts";
import { prefixOf } from "../../model/json_ld.ts";
import { fieldReader } from "../../model/query.ts";
import type { SearchRequest } from "../../model/registry_api.ts";
import { reportEvidence } from "./evidence.ts";
import type { Answer, Descriptions } from "./reply_log.ts";
import { FILTER_RULES } from "./request_rules.ts";

/** Comparisons of replies use the same words, because findings with one message are reported once. */
export const FILTER_FAULTS = {
  and: "the keys of a filter do not combine with AND",
  bareString: "a bare string in a filter is not read as an array of that string",
  or: "the values of one filter key do not combine with OR",
  laterPage: "a filter is honoured on the first page, but not on the next",
};
export const FORWARD_THE_FILTER = "send the filter to upstream registries, or apply it after merging";

/** A result that the filter of its request rules out. */
interface Stray extends Answer<SearchRequest> {
  key: string;
  identifier: string;
  values: string[];
}

/** A way to write a filter that has a rule of its own. */
interface Form {
  rule: Rule;
  message: string;
  isUsedBy(request: SearchRequest): boolean;
}

const valuesAsked = ({ query }: SearchRequest): (string | string[])[] => Object.values(query.filter ?? {});

const FORMS: Form[] = [{
  rule: FILTER_RULES.and,
  message: FILTER_FAULTS.and,
  isUsedBy: (request) => valuesAsked(request).length > 1,
}, {
  rule: FILTER_RULES.bareString,
  message: FILTER_FAULTS.bareString,
  isUsedBy: (request) => valuesAsked(request).some((values) => typeof values === "string"),
}, {
  rule: FILTER_RULES.or,
  message: FILTER_FAULTS.or,
  isUsedBy: (request) => valuesAsked(request).some((values) => Array.isArray(values) && values.length > 1),
}];

function formsOf({ request }: Answer<SearchRequest>): Form[] {
  return FORMS.filter((form) => form.isUsedBy(request));
}

function ruleOfKey(key: string): Rule {
  if (key === "publisher") return FILTER_RULES.publisher;
  if (prefixOf(key)) return FILTER_RULES.prefix;
  return key.includes(".") ? FILTER_RULES.path : FILTER_RULES.term;
}

/** Where a filter is easily lost, in the words of a finding. Empty for the first page of a local search. */
function placeOf({ request: { pageToken, federation = "auto" } }: Answer<SearchRequest>): string {
  if (pageToken !== undefined) return "on a later page";
  return federation === "none" ? "" : `with federation ${quote(federation)}`;
}

/** Case is forgiven: the spec does not say that values compare exactly. */
export function strayIn(answer: Answer<SearchRequest>, descriptions: Descriptions): Stray | undefined {
  const { filter = {}, "@context": context } = answer.request.query;
  for (const [key, wanted] of Object.entries(filter)) {
    const allowed = new Set([wanted].flat().map((value) => value.toLowerCase()));
    if (allowed.size === 0) continue;
    const read = fieldReader(key, context);
    const isRuledOut = ({ values }: { values: string[] }): boolean =>
      values.length > 0 && !values.some((value) => allowed.has(value.toLowerCase()));
    const results = answer.page.items.map((item) => ({ identifier: item.identifier, values: read(item) }));
    const shown = results.find(isRuledOut);
    if (shown) return { ...answer, key, ...shown };

    const silent = new Set(results.filter(({ values }) => values.length === 0).map(({ identifier }) => identifier));
    const inferred = [...silent]
      .map((identifier) => ({ identifier, values: [...new Set(descriptions(identifier).flatMap(read))].sort() }))
      .filter(isRuledOut);
    // One entry may have been edited since another reply described it.
    if (inferred.length > 1) return { ...answer, key, ...inferred[0] };
  }
}

/** The simplest request leaves no doubt about the rule, so probes can learn of it at once. */
export function checkPlainFilter(answer: Answer<SearchRequest>, recorder: Recorder): void {
  const stray = formsOf(answer).length === 0 && !placeOf(answer) && strayIn(answer, () => []);
  if (stray && stray.key === "type") reportKey(stray, recorder);
}

/** One fault spoils many replies. Each is put down to the simplest cause that the run has shown. */
export function checkSearchFilters(
  answers: readonly Answer<SearchRequest>[],
  descriptions: Descriptions,
  recorder: Recorder,
): void {
  const filtered = answers.filter(({ request }) => valuesAsked(request).length > 0);
  let strays = filtered.flatMap((answer) => strayIn(answer, descriptions) ?? []);
  const spoiled = new Set(strays.map(({ page }) => page));
  const sound = filtered.filter(({ page }) => page.items.length > 0 && !spoiled.has(page));

  while (strays.length > 0) {
    const [stray] = strays.sort(simplestFirst);
    const place = placeOf(stray);
    const forms = formsOf(stray);
    // Elsewhere than on a first local page, the place is the likelier cause, unless other filters hold there.
    const isPlaceSound = !place || sound.some((other) => placeOf(other) === place);
    const isUnproven = (form: Form): boolean => !sound.some((other) => formsOf(other).includes(form));
    const form = isPlaceSound ? forms.find(isUnproven) ?? (place ? undefined : forms[0]) : undefined;
    if (form) {
      report(form.rule, stray, { message: form.message }, recorder);
      strays = strays.filter((other) => !formsOf(other).includes(form));
    } else if (place && sound.some((other) => placeOf(other) !== place)) {
      const message = stray.request.pageToken === undefined
        ? `a filter is not honoured ${place}`
        : FILTER_FAULTS.laterPage;
      const fix = place.includes("auto") ? FORWARD_THE_FILTER : undefined;
      report(FILTER_RULES.term, stray, { message, fix }, recorder);
      strays = strays.filter((other) => !isInPlaceOf(stray, other));
    } else {
      reportKey(stray, recorder);
      // When "type" fails, the other keys most likely have the same cause.
      strays = stray.key === "type" ? [] : strays.filter(({ key }) => ruleOfKey(key) !== ruleOfKey(stray.key));
    }
  }
}

function isInPlaceOf(stray: Stray, other: Stray): boolean {
  if (stray.request.pageToken !== undefined) return other.request.pageToken !== undefined;
  return (other.request.federation ?? "auto") === (stray.request.federation ?? "auto");
}

function simplestFirst(a: Stray, b: Stray): number {
  const complexity = (stray: Stray): number =>
    (stray.request.pageToken === undefined ? 0 : 16) + (placeOf(stray) ? 8 : 0) + 2 * formsOf(stray).length +
    (stray.key === "type" ? 0 : 1);
  return complexity(a) - complexity(b) || (a.page.exchange.curl < b.page.exchange.curl ? -1 : 1);
}

function reportKey(stray: Stray, recorder: Recorder): void {
  const rule = ruleOfKey(stray.key);
  const name = rule === FILTER_RULES.prefix ? "a prefixed key" : quote(stray.key);
  report(
    rule,
    stray,
    { message: `a filter on ${name} is accepted, but not honoured`, cause: "not honoured" },
    recorder,
  );
}

function report(
  rule: Rule,
  { request, page, key, identifier, values }: Stray,
  words: { message: string; cause?: string; fix?: string },
  recorder: Recorder,
): void {
  reportEvidence(recorder, rule, {
    ...words,
    expected: `only results that match ${JSON.stringify(request.query.filter)}`,
    actual: `${identifier} has ${key} ${values.slice(0, 5).map(quote).join(", ")}`,
    exchanges: [page.exchange],
  });
}
