import { LARGEST_PAGE, type ListRequest } from "../../../model/registry_api.ts";
import type { CheckedClient } from "../../client/checked_client.ts";
import { DAY, straysIn, TEXT_READERS } from "../../client/list_filter_check.ts";
import type { Item, Page } from "../../client/paged_reply.ts";
import { listFilterRule } from "../../client/request_rules.ts";
import type { Comparison } from "../comparison.ts";
import { listedItems } from "../first_listing.ts";
import { decideInTurn } from "../in_turn.ts";
import { absentValue, byFrequency } from "../known_entries.ts";
import { firstListPage, isPlainValue } from "../listing.ts";
import type { Probe } from "../probe.ts";
import { difference, entrySet } from "../relations.ts";

const FEWEST_TO_PAGE = 3;

/** The filter has no grammar, so a clause says what any reading of it must keep, and what some reading may. */
interface Clause {
  filter: string;
  mustKeep(item: Item): boolean;
  mayKeep(item: Item): boolean;
}

type Key = keyof typeof TEXT_READERS;

function anyOf(key: Key, values: string[]): Clause {
  const read = TEXT_READERS[key];
  return {
    filter: `${key} = '${values.join()}'`,
    mustKeep: (item) => values.some((value) => read(item) === value),
    // A name may be matched by its words.
    mayKeep: (item) =>
      key === "displayName" ||
      values.some((value) => String(read(item) ?? value).toLowerCase().includes(value.toLowerCase())),
  };
}

function impossible(key: Key): Clause {
  return { ...anyOf(key, [absentValue({ key: key === "publisherId" ? "publisher" : key })]), mayKeep: () => false };
}

function timeOf({ updatedAt }: Item): number {
  return Date.parse(String(updatedAt));
}

/** The day itself may count or not, in any time zone. */
function updatedAfter(time: number): Clause {
  return {
    filter: `updatedAfter > '${new Date(time).toISOString().slice(0, 10)}'`,
    mustKeep: (item) => timeOf(item) > time + 2 * DAY,
    mayKeep: (item) => !(timeOf(item) < time - 2 * DAY),
  };
}

function both(a: Clause, b: Clause): Clause {
  return {
    filter: `${a.filter} AND ${b.filter}`,
    mustKeep: (item) => a.mustKeep(item) && b.mustKeep(item),
    mayKeep: (item) => a.mayKeep(item) && b.mayKeep(item),
  };
}

export function largePage(client: CheckedClient, request: ListRequest): Promise<Page> {
  const about = [request.filter && "a filter", request.orderBy && "orderBy"].filter(Boolean).join(" and ");
  return client.page("list", { ...request, pageSize: LARGEST_PAGE }, { about, isOptional: true });
}

/** Whether the page holds all that its request matches. `first` shows how many a cap lets through. */
export function isWholePage({ token, size, total }: Page, first: Page): boolean {
  return token === undefined && (size < first.size || size === total);
}

function againstListing({ filter, mustKeep, mayKeep }: Clause): Comparison {
  return async (client) => {
    const [first, page] = [await firstListPage(client), await largePage(client, { filter })];
    // Every reply is held to its filter, so only items that are too bare to show a fault are left to judge.
    if (straysIn({ request: { filter }, page }).length > 0) return undefined;
    const found = entrySet({ items: page.items, pages: [page] }, isWholePage(page, first));
    const owed = [...page.items.filter(mayKeep), ...found.isWhole ? first.items.filter(mustKeep) : []];
    const message = `a list filter on ${filter.match(/\w+(?= [=>] ')/g)!.join(" and ")} is accepted and ${
      page.items.every(mayKeep) ? "loses entries" : "ignored"
    }`;
    return difference(message, found, entrySet({ items: owed, pages: [first] }, true), `match ${filter}`);
  };
}

/** As many of the clauses as leave enough entries to page through, so that one request meets several keys. */
function joined(clauses: Clause[], items: Item[]): Clause | undefined {
  return clauses.reduce<Clause | undefined>((sofar, clause) => {
    const next = sofar ? both(sofar, clause) : clause;
    return items.filter(next.mustKeep).length >= FEWEST_TO_PAGE ? next : sofar;
  }, undefined);
}

/** Its result is a filter to page through, on keys that the registry honours. */
export const listFilter: Probe<string | undefined> = {
  sends: "list filters on type, publisher, date and name: real and impossible values, two values and two keys",
  owed: "the listed entries that match, or 400",
  decides: [listFilterRule],
  needs: [listedItems],
  async run({ client, resultOf }) {
    const { items } = resultOf(listedItems);
    const [types, publishers, names] = Object.values(TEXT_READERS).map((read) =>
      byFrequency(
        items.map(read).filter((value) => isPlainValue(String(value).replaceAll(" ", "")) && value) as string[],
      )
    );
    const firstOf = (key: Key, values: string[]): Clause[] => values.slice(0, 1).map((value) => anyOf(key, [value]));
    const times = items.map(timeOf).filter((time) => time > 0).sort((a, b) => a - b);
    const real = [
      ...firstOf("type", types),
      ...firstOf("publisherId", publishers),
      ...times.length > 0 ? [updatedAfter(times[times.length >> 2])] : [],
    ];
    const clauses = [
      ...real,
      ...(Object.keys(TEXT_READERS) as Key[]).map(impossible),
      updatedAfter(Date.UTC(2999, 0)),
      ...firstOf("displayName", names),
      ...types.length > 1 ? [anyOf("type", [types.at(-1)!, types[0]])] : [],
    ];
    const passes = await decideInTurn(client, listFilterRule, clauses.map(againstListing));
    const honoured = real.filter((_, at) => passes[at]);
    const paged = joined(honoured, items);
    const several = paged?.filter.includes(" AND ") ? paged : honoured[1] && both(honoured[0], honoured[1]);
    const [isHonoured] = await decideInTurn(client, listFilterRule, several ? [againstListing(several)] : []);
    return paged === several && !isHonoured ? honoured[0]?.filter : paged?.filter;
  },
};
