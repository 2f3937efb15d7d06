import type { Hindrance } from "../../../engine/recorder.ts";
import type { Obstacle } from "../../../engine/standing.ts";
import { Census, parseWithinLimits, PastLimit } from "../../../document/json/parse.ts";
import { attempt, IoFailure } from "../../../io/failure.ts";
import type { HttpClient, HttpRequest, Reply } from "../../../io/http/client.ts";
import { curlCommand } from "../../../io/http/curl.ts";
import type { HeaderList } from "../../../io/http/transport.ts";
import { lossyText } from "../../../io/streams.ts";
import { LIMITS } from "../../../limits.ts";
import { count } from "../../../text/phrases.ts";
import { type Route, ROUTES, routeUrl } from "../../model/registry_api.ts";
import { obstacleIn } from "../../model/obstacle.ts";
import type { Timing } from "./latency.ts";
import { MOST_SECONDS_WAITED, Pace } from "./pace.ts";
import { ReplyOrder } from "./reply_order.ts";
import pLimit from "p-limit";

/** The default budget. */
export const MOST_REQUESTS = 200;
export const MOST_AT_ONCE = 6;
const MOST_TIMEOUTS = 4;
/** A little more than the ten seconds by which search may lag the listing. */
const INDEX_LAG_MILLISECONDS = 11_000;

/** A check cannot reach a conclusion. The message is the reason that the report gives. */
export class Unverifiable extends Error implements Hindrance {
  get reason(): string {
    return this.message;
  }
}

/** A request that a check needs was not sent, or not read: a limit was reached, or a recording lacks it. */
export class CutShort extends Unverifiable {
  readonly isCutShort = true;
}

export interface ConnectionOptions {
  /** Redirects and retries count too. */
  maxRequests?: number;
  /** The most requests a second. */
  rate?: number;
  /** The origins that advertised this registry. Absent when the user named it. */
  ledBy?: readonly string[];
  /** Stands in for the wait that lets an index catch up. */
  pause?: (milliseconds: number) => Promise<void>;
}

/** One request and what came of it. */
export interface Exchange {
  /** 0 when no reply came; `text` then holds the cause. */
  status: number;
  isTimeout?: boolean;
  contentType: string;
  text: string;
  /** Undefined when the text is not JSON. */
  json: unknown;
  curl: string;
  /** Where a redirect led, if there was one. */
  redirectedTo?: string;
  /** The registry's own clock, from the Date header. */
  date?: number;
}

/** Keeps the suite a polite guest: few requests, few at once, and none while the registry asks us to wait. */
export class Connection {
  requestsSent = 0;
  /** How long requests have been held back for the pace. A replay counts the waits of the recorded run. */
  millisecondsPaced = 0;
  readonly maxRequests: number;
  readonly timings: Timing[] = [];
  /** One for each request that was cut short. */
  readonly cuts: CutShort[] = [];
  readonly #ledBy?: readonly string[];
  readonly #pace: Pace;
  /** Requests wait for the pace in single file. */
  readonly #turnstile = pLimit(1);
  readonly #limit = pLimit(MOST_AT_ONCE);
  readonly #order = new ReplyOrder();
  /** Every reply is kept until the suite ends, so together they get the limits of one document. */
  readonly #census = new Census();
  readonly #underWay = new Set<Promise<unknown>>();
  /** The most requests that one reply has cost through redirects. */
  #mostHops = 1;
  #characters = 0;
  #timeouts = 0;
  #givenUp?: string;
  #firstEnd?: Reply | IoFailure;
  #hasServedJson = false;
  #isReplayed = false;
  #indexWait?: Promise<void>;
  readonly #pause: (milliseconds: number) => Promise<void>;

  constructor(readonly base: URL, private readonly client: HttpClient, options: ConnectionOptions = {}) {
    this.maxRequests = options.maxRequests ?? MOST_REQUESTS;
    this.#ledBy = options.ledBy;
    this.#pace = new Pace(options.rate);
    this.#pause = options.pause ?? sleep;
  }

  /** No more requests will be sent. */
  get hasGivenUp(): boolean {
    return this.#givenUp !== undefined;
  }

  /** Why no registry was found to judge. One route that works shows that there is one. */
  get obstacle(): Obstacle | undefined {
    const first = this.#firstEnd;
    if (!first || this.#hasServedJson) return undefined;
    if (first instanceof IoFailure) return obstacleIn(first);
    // What a server of plain files answers to a POST.
    const isStatic = [405, 501].includes(first.status);
    const obstacle = obstacleIn(first);
    if (isStatic && obstacle !== "blocked") return "publishes-nothing";
    // A registry that refuses a legal search is at fault.
    return obstacle === "not-verified" ? undefined : obstacle;
  }

  /** Gives search and explore time to show what the listing shows. A replay never waits, and a run once per change. */
  waitForIndex({ isAfterChange = false } = {}): Promise<void> {
    if (isAfterChange) this.#indexWait = undefined;
    return this.#indexWait ??= (this.#isReplayed ? Promise.resolve() : this.#pause(INDEX_LAG_MILLISECONDS))
      .then(() => this.#order.whenIdle());
  }

  /** Lets the requests under way end, and holds back all others but those that `work` sends with `isAlone`. */
  alone<T>(work: () => Promise<T>): Promise<T> {
    let release!: () => void;
    const released = new Promise<void>((resolve) => release = resolve);
    const takeSlot = (): Promise<void> =>
      new Promise((taken) =>
        this.#limit(() => {
          taken();
          return released;
        })
      );
    // The slots are asked for in one go, so two callers cannot each hold a part of them.
    const start = this.#order.inTurn(Promise.all(Array.from({ length: MOST_AT_ONCE }, takeSlot)));
    return this.#order.inTurn(start.then(work).finally(release));
  }

  /** For list, `payload` holds the query parameters. Otherwise it is the body; a string goes as it is. */
  call(route: Route, payload: object | string, isAlone = false): Promise<Exchange> {
    const { method, path } = ROUTES[route];
    const url = routeUrl(this.base, path);
    if (method === "GET") {
      const parameters = Object.entries(payload).filter(([, value]) => value !== undefined)
        .map(([name, value]) => `${name}=${encodeURIComponent(String(value).toWellFormed())}`);
      url.search = [url.search.slice(1), ...parameters].filter(Boolean).join("&");
      return this.send({ url }, route, isAlone);
    }
    const headers: HeaderList = [["Content-Type", "application/json"]];
    const body = typeof payload === "string" ? payload : JSON.stringify(payload);
    return this.send({ url, method, headers, body }, route, isAlone);
  }

  /** As `call`, with one more try after a server fault or a lost connection: a single one may be bad luck. */
  async callPersistently(route: Route, payload: object | string, isAlone = false): Promise<Exchange> {
    const exchange = await this.call(route, payload, isAlone);
    const mayPass = exchange.status === 0 ? !exchange.isTimeout : exchange.status >= 500 && exchange.status !== 501;
    return mayPass ? this.call(route, payload, isAlone) : exchange;
  }

  /** The reply's time counts towards the latency of `route`. */
  async send(request: HttpRequest, route?: Route, isAlone = false): Promise<Exchange> {
    try {
      if (isAlone) return await this.#exchange(request, route);
      return await this.#order.inTurn(this.#limit(() => this.#exchange(request, route)));
    } catch (error) {
      if (error instanceof CutShort) this.cuts.push(error);
      throw error;
    }
  }

  async #exchange(request: HttpRequest, route?: Route): Promise<Exchange> {
    const reply = await this.#sendWhenWelcome(request);
    const curl = curlCommand(request, this.client.userHeaders);
    if (reply instanceof IoFailure) {
      return { status: 0, isTimeout: reply.isTimeout, contentType: "", text: reply.message, json: undefined, curl };
    }
    if (route && reply.milliseconds !== undefined) this.timings.push({ route, milliseconds: reply.milliseconds });
    const text = lossyText(reply.body);
    const contentType = reply.headers.get("content-type") ?? "";
    const redirectedTo = reply.url.href === request.url.href ? undefined : reply.url.href;
    const json = this.#parse(text);
    this.#hasServedJson ||= reply.status === 200 && json !== undefined;
    const date = Date.parse(reply.headers.get("date") ?? "") || undefined;
    return { status: reply.status, contentType, text, json, curl, redirectedTo, date };
  }

  #parse(text: string): unknown {
    if ((this.#characters += text.length) > LIMITS.documentBytes || this.#census.values > LIMITS.values) {
      throw new CutShort(this.#givenUp ??= "the replies together are past the limits of a document");
    }
    try {
      return parseWithinLimits(text, this.#census);
    } catch (error) {
      if (error instanceof PastLimit) throw new Unverifiable(`in a reply, ${error.message}`);
      return undefined;
    }
  }

  async #sendWhenWelcome(request: HttpRequest): Promise<Reply | IoFailure> {
    let hops = 0;
    const options = {
      ledBy: this.#ledBy,
      maxBytes: request.maxBytes ?? LIMITS.replyBytes,
      onSend: () => {
        this.#spend();
        this.#mostHops = Math.max(this.#mostHops, ++hops);
      },
    };
    const headers: HeaderList = [["Accept", "application/json"], ...request.headers ?? []];
    while (true) {
      const { sending, millisecondsPaced } = await this.#turnstile(async () => {
        await this.#waitForRedirects();
        const millisecondsPaced = await this.#waitForPace();
        hops = 0;
        const sending = attempt(this.client.send({ ...request, ...options, headers, millisecondsPaced }));
        this.#underWay.add(sending);
        // Wrapped, so that the next request waits for this one to leave, and not for its reply.
        return { sending, millisecondsPaced };
      });
      const reply = await sending.finally(() => this.#underWay.delete(sending));
      this.#firstEnd ??= reply;
      if (reply instanceof IoFailure) return this.#noteFailure(reply);
      this.millisecondsPaced += reply.isReplayed ? reply.millisecondsPaced ?? 0 : millisecondsPaced;
      this.#isReplayed ||= reply.isReplayed === true;
      if (reply.isReplayed) this.#pace.stopSpacing();
      const retryAfter = reply.headers.get("retry-after");
      if (reply.status !== 429 && !(reply.status === 503 && retryAfter !== null)) {
        this.#pace.noteAccepted();
        return reply;
      }
      this.#noteRefusal(reply.status, retryAfter);
    }
  }

  /** At the end of the budget requests go one by one, or a race would decide whose redirect is still followed. */
  async #waitForRedirects(): Promise<void> {
    const mayBeSpent = this.requestsSent + this.#underWay.size * (this.#mostHops - 1) + this.#mostHops;
    if (mayBeSpent > this.maxRequests) await Promise.allSettled(this.#underWay);
  }

  /** Returns the milliseconds that it waited. */
  async #waitForPace(): Promise<number> {
    let waited = 0;
    while (!this.#givenUp && this.requestsSent < this.maxRequests && this.#pace.millisecondsToWait > 0) {
      // In short steps, so that giving up ends the wait.
      const step = Math.min(this.#pace.millisecondsToWait, 1000);
      waited += step;
      await sleep(step);
    }
    return Math.round(waited);
  }

  #spend(): void {
    if (this.requestsSent >= this.maxRequests) {
      this.#givenUp ??= `the limit of ${count(this.maxRequests, "request")} was reached; raise it with --max-requests`;
    }
    if (this.#givenUp) throw new CutShort(this.#givenUp);
    this.requestsSent++;
    this.#pace.noteSent();
  }

  #noteFailure(failure: IoFailure): IoFailure {
    if (failure.kind === "unavailable") throw new CutShort(failure.message);
    if (failure.isTimeout && ++this.#timeouts >= MOST_TIMEOUTS) {
      this.#givenUp ??= "the registry stopped answering in time";
    }
    return failure;
  }

  #noteRefusal(status: number, retryAfter: string | null): void {
    this.#pace.noteRefused(retryAfter);
    if (!this.#pace.hasWaitedTooLong) return;
    this.#givenUp ??= `the registry answered ${status} and asked for more than ${MOST_SECONDS_WAITED} seconds ` +
      "of waiting; stay under its limit with --rate";
  }
}

function sleep(milliseconds: number): Promise<void> {
  return new Promise((resume) => setTimeout(resume, milliseconds));
}
