import { isObject, type JsonObject } from "../../../document/json/value.ts";
import type { Recorder } from "../../../engine/recorder.ts";
import type { Rule } from "../../../engine/rule.ts";
import { statusInWords } from "../../../io/http/status.ts";
import {
  type ExploreRequest,
  type Facet,
  LARGEST_PAGE,
  type ListRequest,
  type Route,
  type SearchRequest,
} from "../../model/registry_api.ts";
import { type Connection, type Exchange, Unverifiable } from "./connection.ts";
import { checkErrorBody } from "./error_body.ts";
import { replyInWords, reportEvidence } from "./evidence.ts";
import { checkFacets } from "./facet_checks.ts";
import { type Item, keyOf, type Page, type PagedRoute, readPage } from "./paged_reply.ts";
import { ReplyLog } from "./reply_log.ts";
import { checkReplyShape } from "./reply_shape.ts";
import { ROUTE_RULES, routeName } from "./route_rules.ts";

/** The registry turned down something that the spec lets it turn down. */
export class NotOffered extends Error {
  /** `refusal` is the reply, when it turned down one request and not the whole route. */
  constructor(message: string, readonly refusal?: Exchange) {
    super(message);
  }
}

/** A check cannot conclude because another has failed. */
export class Blocked extends Unverifiable {
  constructor(readonly blocker: Rule, message: string) {
    super(message);
  }
}

/** How a request may end besides 200. */
export interface Expectation {
  /** What sets this request apart, for a finding when it is refused: 'federation "none"'. */
  about?: string;
  /** The spec lets a registry answer 400 to it. */
  isOptional?: boolean;
  /** It is the first request on an optional route. */
  mayBeAbsent?: boolean;
}

/** Consecutive pages of one question. */
export interface Walk {
  pages: Page[];
  items: Item[];
  /** The last page had no token. */
  hasEnded: boolean;
  /** Set when the walk stopped because it went round in a circle. */
  repeats?: boolean;
}

export interface Facets {
  facets: Record<string, Facet | undefined>;
  exchange: Exchange;
}

/**
 * The registry at one moment: a request is sent once, and every reply is checked as it comes.
 * A `fresh` one asks again, to confirm a finding.
 */
export class CheckedClient {
  readonly #asked: Map<string, Promise<Exchange>>;
  /** What the complete sets held when this client read them. It tells moving data from a fault. */
  readonly #readings = new Set<string>();

  constructor(
    readonly connection: Connection,
    readonly recorder: Recorder,
    readonly replies: ReplyLog = new ReplyLog(recorder),
    asked = new Map(),
    private readonly isAlone = false,
  ) {
    this.#asked = asked;
  }

  fresh(): CheckedClient {
    return new CheckedClient(this.connection, this.recorder, this.replies, new Map(), this.isAlone);
  }

  /** Gives `work` a fresh client, while no other sends anything. Its replies then replace those that this one holds. */
  alone<T>(work: (client: CheckedClient) => Promise<T>): Promise<T> {
    const lone = new CheckedClient(this.connection, this.recorder, this.replies, new Map(), true);
    return this.connection.alone(() => work(lone)).finally(() => {
      for (const [key, reply] of lone.#asked) this.#asked.set(key, reply);
      for (const reading of lone.#readings) this.#readings.add(reading);
    });
  }

  /** Shares this client's replies, but keeps its own readings. */
  fork(): CheckedClient {
    return new CheckedClient(this.connection, this.recorder, this.replies, this.#asked, this.isAlone);
  }

  /** How many different requests this client and its forks have made. */
  get requestsMade(): number {
    return this.#asked.size;
  }

  get readings(): string {
    return [...this.#readings].sort().join("\n");
  }

  async page(route: PagedRoute, request: SearchRequest | ListRequest, expectation: Expectation = {}): Promise<Page> {
    const page = readPage(route, await this.#ask(route, request, expectation));
    this.replies.add(route, request, page);
    // Small pages are what is under test; only the largest ones stand for the data.
    if (request.pageSize === LARGEST_PAGE) {
      this.#readings.add(
        JSON.stringify([{ ...request, pageToken: undefined }, page.total, page.items.map(keyOf).sort()]),
      );
    }
    return page;
  }

  async explore(request: ExploreRequest, expectation: Expectation = { isOptional: true }): Promise<Facets> {
    const exchange = await this.#ask("explore", request, expectation);
    const facets = (exchange.json as JsonObject).facets as Facets["facets"];
    checkFacets(request, { facets, exchange }, this.recorder);
    const counts = Object.values(facets).map((facet) =>
      facet!.buckets.map(({ value, count }) => `${value} ${count}`).sort()
    );
    this.#readings.add(JSON.stringify([request, counts]));
    return { facets, exchange };
  }

  #ask(route: Route, request: object, expectation: Expectation): Promise<Exchange> {
    const key = route + JSON.stringify(request);
    let reply = this.#asked.get(key);
    if (!reply) this.#asked.set(key, reply = this.#send(route, request, expectation));
    return reply;
  }

  async #send(route: Route, request: object, { about, isOptional, mayBeAbsent }: Expectation): Promise<Exchange> {
    const name = routeName(route);
    const exchange = await this.connection.callPersistently(route, request, this.isAlone);
    const { status } = exchange;
    if (mayBeAbsent && (status === 404 || status === 501)) throw new NotOffered(`${name} answered ${status}`);
    if (status === 401 || status === 403) throw new Unverifiable(`${name} answered ${statusInWords(status)}`);
    if (status === 400) checkErrorBody(route, exchange, this.recorder);
    const isTokenGone = "pageToken" in request && (status === 404 || status === 410);
    if (isOptional && (status === 400 || status === 422 || isTokenGone)) {
      throw new NotOffered(`${name} answered ${status} to ${about ?? "it"}`, exchange);
    }

    const { accepts } = ROUTE_RULES[route];
    const evidence = { expected: "200", actual: replyInWords(exchange), exchanges: [exchange] };
    if (status < 200 || status > 299) {
      const message = status === 404 && !about
        ? `${name} is missing`
        : `${name} ${failureVerb(status)} a legal request${about ? ` with ${about}` : ""}`;
      const fix = status === 404 && !about ? "name the base URL under which /search answers" : undefined;
      reportEvidence(this.recorder, accepts, { ...evidence, message, fix });
      throw new Blocked(accepts, `${name} did not answer a request that the check needs`);
    }
    this.recorder.ran(accepts);
    if (status !== 200) {
      reportEvidence(this.recorder, accepts, {
        ...evidence,
        severity: "warning",
        message: `${name} answers ${status}, not 200`,
      });
    }
    if (checkReplyShape(route, exchange, this.recorder) && isObject(exchange.json)) return exchange;
    throw new Blocked(ROUTE_RULES[route].shape, `the reply to ${name} could not be read`);
  }
}

function failureVerb(status: number): string {
  if (status === 0) return "did not answer";
  return status >= 500 ? "failed on" : "refused";
}
