import type { Rule } from "../../../../engine/rule.ts";
import { quote } from "../../../../text/phrases.ts";
import { STANDARD_TYPES } from "../../../model/media_type.ts";
import { Blocked, type CheckedClient, NotOffered } from "../../client/checked_client.ts";
import { Unverifiable } from "../../client/connection.ts";
import { decide, ifOffered, together, tooLittleData } from "../comparison.ts";
import { FILTER_RULES } from "../../client/request_rules.ts";
import { FilteredSearch } from "./filtered_search.ts";
import { absentValue, byFrequency, type Field, type KnownEntries, type Sample } from "../known_entries.ts";
import type { Probe } from "../probe.ts";
import { searchFor } from "../sample_searches.ts";
import { searchResults } from "../search_results.ts";

/** A field, a text whose results differ in it, and its values there, the most telling first. */
export interface Subject {
  field: Field;
  rule: Rule;
  sample: Sample;
  values: string[];
}

const GUESSED_TYPES = [...STANDARD_TYPES].filter((type) => /card/.test(type)).reverse();

/** Its result is the keys that work on their own, the most telling first. */
export const singleFilterKeys: Probe<Subject[]> = {
  sends: "filters on one key, with a real value, an absent one, and a part of a real one",
  owed: "exactly the unfiltered results that match, or 400",
  decides: [FILTER_RULES.term, FILTER_RULES.publisher, FILTER_RULES.path, FILTER_RULES.prefix],
  needs: [searchResults],
  async run({ client, recorder, known }) {
    const { term, publisher, prefix } = FILTER_RULES;
    const samples = known.samples.filter(({ page }) => page.items.length > 0);
    const subjects = fieldsToTry(known).map(([field, rule]) => subjectFor(field, rule, samples, known));
    if (!known.prefixedField()) recorder.notVerified(tooLittleData("no entry has a prefixed term").message, prefix);

    const [byType, ...others] = subjects;
    const typeWorks = await isHonoured(client, known, byType);
    // The other keys would most likely report the same cause again.
    if (recorder.outcomeOf(term) === "failed") {
      throw new Blocked(term, 'the simplest filter, on "type", already fails');
    }
    const passed = [typeWorks, ...await Promise.all(others.map((subject) => isHonoured(client, known, subject)))];
    const working = subjects.filter(({ values }, at) => passed[at] && values.length > 0);
    if (working.length > 0) return working.sort((a, b) => usableValues(b) - usableValues(a));

    const isRefused = [term, publisher].every((rule) => recorder.outcomeOf(rule) === "not-offered");
    if (isRefused) throw new NotOffered("the registry answers 400 to filters");
    throw new Unverifiable("no filter key was seen to work on its own");
  },
};

function fieldsToTry(known: KnownEntries): [Field, Rule][] {
  const dotted = known.dottedFields();
  const prefixed = known.prefixedField();
  const groups: [Field[], Rule][] = [
    // Results may omit a term that the entries have, and a value that no entry has needs no example.
    [["type", "tags", "capabilities"].map((key) => ({ key })), FILTER_RULES.term],
    [[{ key: "publisher" }], FILTER_RULES.publisher],
    [dotted.length > 0 ? dotted : [{ key: "trustManifest.identity" }], FILTER_RULES.path],
    [prefixed ? [prefixed] : [], FILTER_RULES.prefix],
  ];
  return groups.flatMap(([fields, rule]) => fields.map((field): [Field, Rule] => [field, rule]));
}

function subjectFor(field: Field, rule: Rule, samples: Sample[], known: KnownEntries): Subject {
  const candidates = samples.map((sample) => {
    const { items } = sample.page;
    const perItem = items.map((item) => known.valuesOf(item, field));
    // A value that only some results have tells most. One from late in an array shows that all elements count.
    const isShared = (value: string): boolean => perItem.every((values) => values.includes(value));
    const values = byFrequency([...perItem.flatMap((each) => each.slice(1)), ...perItem.flat()]).slice(0, 50)
      .sort((a, b) => Number(isShared(a)) - Number(isShared(b)));
    const late = values.find((value) => !isShared(value) && perItem.some((each) => each.indexOf(value) > 0));
    return { sample, values: late ? [late, ...values.filter((value) => value !== late)] : values };
  });
  const [{ sample, values }] = candidates.sort(mostTellingFirst);
  const guesses = known.facetValues.get(field.key) ?? (field.key === "type" ? GUESSED_TYPES : []);
  return { field, rule, sample, values: values.length > 0 ? values : guesses };
}

type Candidate = Pick<Subject, "sample" | "values">;

/** No probe uses more than two values of a key. */
function usableValues({ values }: Candidate): number {
  return Math.min(values.length, 2);
}

/** More values come first, then a set that fits one page, then a larger set. */
function mostTellingFirst(a: Candidate, b: Candidate): number {
  if (usableValues(a) !== usableValues(b)) return usableValues(b) - usableValues(a);
  const fitsOnePage = ({ sample }: Candidate): boolean => sample.page.token === undefined;
  if (fitsOnePage(a) !== fitsOnePage(b)) return fitsOnePage(a) ? -1 : 1;
  return b.sample.page.items.length - a.sample.page.items.length;
}

/** A value that only a loose comparison matches: a part of a real one, or for a prefixed key that of another term. */
function nearMissOf({ field, sample, values }: Subject, known: KnownEntries): string | undefined {
  if (field.key === "type" || field.key === "publisher") return values[0]?.slice(0, -1);
  const holder = field.context && sample.page.items.find((item) => known.valuesOf(item, field).length > 0);
  return holder && known.valuesOf(holder, { key: "type" })[0];
}

/** A filtered set against the unfiltered one. */
function isHonoured(client: CheckedClient, known: KnownEntries, subject: Subject): Promise<boolean> {
  const { field, rule, values } = subject;
  const message = `a filter on ${field.context ? "a prefixed key" : quote(field.key)} is accepted, but not honoured`;
  return decide(client, rule, async (client) => {
    const search = (value: string): Promise<FilteredSearch> =>
      FilteredSearch.run(client, known, searchFor(subject.sample.text, known), [[field, [value]]]);
    const nearMiss = nearMissOf(subject, known);
    const [real, absent] = await together([
      values.length > 0 ? search(values[0]) : undefined,
      values.length > 0 ? ifOffered(search(absentValue(field))) : search(absentValue(field)),
      // The check of every reply judges this one.
      nearMiss ? ifOffered(search(nearMiss)) : undefined,
    ]);
    const suspicion = absent?.anyResult(message) ?? real?.missingResult(message);
    if (suspicion || real?.found.items.length) return suspicion && { ...suspicion, cause: "not honoured" };
    if (rule === FILTER_RULES.term && field.key !== "type") return undefined;
    throw tooLittleData(`no result is known to have a value for ${field.key}`);
  });
}
