import type { Recorder } from "../../engine/recorder.ts";
import { IoFailure } from "../../io/failure.ts";
import { isSuccess, type Redirect, type Reply } from "../../io/http/client.ts";
import { statusInWords } from "../../io/http/status.ts";
import type { HeaderList } from "../../io/http/transport.ts";
import { isLoopbackHost, parseUrl } from "../../io/http/url.ts";
import { quote } from "../../text/phrases.ts";
import { classifyManifest } from "./answer.ts";
import { addressInWords } from "./redirects.ts";
import { publisherCors } from "./rules.ts";
import type { Site } from "./site.ts";
import type { Visit } from "./visit.ts";

const HEADER = "Access-Control-Allow-Origin";
const CONSUMER = "https://consumer.example";
/** What a browser adds when a page of another site fetches the manifest. */
const FROM_BROWSER: HeaderList = [
  ["Origin", CONSUMER],
  ["Sec-Fetch-Site", "cross-site"],
  ["Sec-Fetch-Mode", "cors"],
  ["Sec-Fetch-Dest", "empty"],
];
const WITH_ORIGIN = "a request with an Origin header";
const SERVE_ALL = "serve the manifest to requests from any origin";
const BUSY_STATUSES = [429, 503];
const CONSEQUENCE = "so consumers in a browser cannot read the manifest";

interface Rejection {
  url: URL;
  problem: string;
  /** The status, if this reply was a redirect. */
  redirect?: number;
  /** What to do, if sending the header is not the remedy. */
  fix?: string;
}

/** Reports what a browser would reject on the way to each manifest, and each faulty reply once. */
export async function checkCors(visits: Visit[], site: Site, recorder: Recorder): Promise<void> {
  // A server may add, change or drop the header when it sees an Origin, so only such a request tells.
  const pairs = await Promise.all([...new Set(visits)].map(async (plain) => {
    const headers = [...plain.request.headers ?? [], ...FROM_BROWSER];
    return { plain, inBrowser: await site.get({ ...plain.request, headers }) };
  }));
  const judged = new Set<string>();
  for (const { plain, inBrowser } of pairs) {
    const obstacle = obstacleTo(inBrowser);
    if (obstacle) {
      recorder.notVerified(obstacle, publisherCors);
      continue;
    }
    recorder.ran(publisherCors);
    const rejections = rejectionsIn(inBrowser).filter(({ url }) => !judged.has(url.href));
    for (const { url } of rejections) judged.add(url.href);
    if (rejections.length > 0) report(rejections, plain, recorder);
  }
}

/** Why this visit says nothing about browsers. */
function obstacleTo({ end }: Visit): string | undefined {
  if (end instanceof IoFailure) {
    return end.kind === "unavailable" ? `${WITH_ORIGIN} was not answered: ${end.message}` : undefined;
  }
  return BUSY_STATUSES.includes(end.status) ? `${WITH_ORIGIN} got ${statusInWords(end.status)}` : undefined;
}

function rejectionsIn(visit: Visit): Rejection[] {
  const rejections: Rejection[] = [];
  let origin = CONSUMER;
  for (const redirect of visit.redirects) {
    const { from, to, status, headers } = redirect;
    const problem = problemIn(headers, origin);
    const fault = problem ? { problem } : forbiddenStepIn(redirect);
    if (fault) rejections.push({ url: from, redirect: status, ...fault });
    // From here on, a browser hides its origin.
    if (to.origin !== from.origin) origin = "null";
  }
  const { end } = visit;
  if (end instanceof IoFailure) {
    const url = visit.redirects.at(-1)?.to ?? visit.request.url;
    return [...rejections, { url, problem: `${WITH_ORIGIN} fails (${end.message})`, fix: SERVE_ALL }];
  }
  const refusal = refusalIn(end, visit);
  const problem = refusal ?? problemIn(end.headers, origin);
  return problem ? [...rejections, { url: end.url, problem, fix: refusal && SERVE_ALL }] : rejections;
}

/** What came in the place of the manifest. */
function refusalIn(end: Reply, visit: Visit): string | undefined {
  if (!isSuccess(end)) return `${WITH_ORIGIN} gets ${statusInWords(end.status)}`;
  return end.status !== 204 && classifyManifest(visit).reply ? undefined : `${WITH_ORIGIN} gets no manifest`;
}

/** A redirect that browsers do not follow, whatever its CORS header says. */
function forbiddenStepIn({ from, to, headers }: Redirect): Pick<Rejection, "problem" | "fix"> | undefined {
  const written = parseUrl(headers.get("location")!, from);
  if (written?.username || written?.password) {
    return { problem: "the new address holds a user name or password", fix: "redirect to an address without them" };
  }
  const isLoopback = isLoopbackHost(to.hostname) || to.hostname.endsWith(".localhost");
  if (from.protocol === "https:" && to.protocol === "http:" && !isLoopback) {
    return { problem: "HTTPS gives way to plain HTTP", fix: "redirect to an HTTPS address" };
  }
}

function problemIn(headers: Headers, origin: string): string | undefined {
  const value = headers.get(HEADER);
  if (value === null) return `there is no ${HEADER} header`;
  if (value === "*" || value === origin) return undefined;
  const values = value.split(/[\s,]+/);
  const stated = `${HEADER} is ${quote(value)}`;
  if (values.length > 1) {
    return `${stated} (${new Set(values).size === 1 ? "sent more than once" : "a list"}), which browsers reject`;
  }
  return /^https?:\/\/[^/*]+$/.test(value)
    ? `${stated}, which admits no other origin`
    : `${stated}, which browsers reject`;
}

function report(rejections: Rejection[], { request, redirects }: Visit, recorder: Recorder): void {
  const destination = redirects.at(-1)?.to ?? request.url;
  const problems = rejections.map(({ url, problem, redirect }) => {
    if (redirects.length === 0) return problem;
    const address = addressInWords(url, request.url);
    return redirect
      ? `on the ${redirect} redirect from ${address} towards ${addressInWords(destination, request.url)}, ${problem}`
      : `at ${address}, where the redirect ends, ${problem}`;
  });
  const { url, problem, fix } = rejections.at(-1)!;
  const where = rejections.some(({ redirect }) => redirect) ? " with every reply, redirects included" : "";
  recorder.report(publisherCors, {
    document: url.href,
    message: `${problems.join("; ")}, ${CONSEQUENCE}`,
    cause: `${problem}, ${CONSEQUENCE}`,
    fix: fix ?? `send ${HEADER}: * exactly once${where}`,
  });
}
