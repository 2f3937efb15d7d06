import { join } from "node:path";
import { lossyText } from "../../src/io/streams.ts";
import { number } from "../../src/text/phrases.ts";
import { stop } from "../process.ts";
import { manifestText, validEntries, wordSource, written } from "./inputs.ts";
import { BARE_ENVIRONMENT, duration, mebibytes, SCRATCH } from "./measure.ts";

// Every generated identifier holds these.
const COMMON_WORDS = ["example", "com", "tools"];

export async function* mockRows([program, ...rest]: string[]): AsyncGenerator<string[]> {
  const manifest = written("large.json", manifestText(validEntries(100_000)));
  const args = [...rest, "serve-mock", "--port", "0", "--manifest", manifest];
  const started = performance.now();
  const child = new Deno.Command(program, { args, cwd: SCRATCH, stdout: "piped", stderr: "null", ...BARE_ENVIRONMENT })
    .spawn();
  try {
    const url = lossyText((await child.stdout.getReader().read()).value ?? stop("The mock did not start.")).trim();
    yield ["Starting the mock with 100,000 entries", duration(performance.now() - started)];
    for (const [kind, requests] of Object.entries(await searches(url))) {
      yield [`Its searches a second for ${kind}`, number(await searchesPerSecond(url, requests))];
    }
    const peak = /VmHWM:\s*(\d+)/.exec(Deno.readTextFileSync(`/proc/${child.pid}/status`))![1];
    yield ["Its peak memory by then", mebibytes(Number(peak) / 1024)];
    for (const [kind, [path, body]] of Object.entries(heavyRequests())) {
      yield [`The longest that it keeps others waiting for ${kind}`, duration(await longestWait(url, path, body))];
    }
  } finally {
    child.kill();
    await child.status;
  }
}

async function ask(url: string, body?: object): Promise<ArrayBuffer> {
  const response = await fetch(url, body && { method: "POST", body: JSON.stringify(body) });
  return response.ok ? response.arrayBuffer() : stop(`The mock refused a request: ${await response.text()}`);
}

async function searches(url: string): Promise<Record<string, object[]>> {
  const words = wordSource(7);
  const common = (at: number): string => COMMON_WORDS[at % COMMON_WORDS.length];
  const many = (queryAt: (at: number) => object): object[] =>
    Array.from({ length: 200 }, (_, at) => ({ query: queryAt(at) }));
  const pages: object[] = [{ query: { text: common(0) } }];
  while (pages.length < 200) {
    const { pageToken } = JSON.parse(lossyText(new Uint8Array(await ask(`${url}/search`, pages.at(-1)))));
    pages.push({ ...pages[0], pageToken });
  }
  return {
    "three rare words": many(() => ({ text: words(3) })),
    "a word that all entries hold, over 200 pages": pages,
    "such a word and a rare one": many((at) => ({ text: `${common(at)} ${words(1)}` })),
    "such a word and a filter": many((at) => ({ text: common(at), filter: { publisher: `team${at}.example.com` } })),
  };
}

async function searchesPerSecond(url: string, requests: object[]): Promise<number> {
  const script = written(
    "search.lua",
    `bodies = {${requests.map((request) => `'${JSON.stringify(request)}'`)}}
    request = function() return wrk.format("POST", nil, nil, bodies[math.random(#bodies)]) end`,
  );
  const args = ["-t1", "-c16", "-d3s", "-s", join(SCRATCH, script), `${url}/search`];
  const report = lossyText((await new Deno.Command("wrk", { args }).output()).stdout);
  const rate = /Requests\/sec:\s*([\d.]+)/.exec(report)?.[1];
  return rate && !report.includes("Non-2xx") ? Math.round(Number(rate)) : stop(`wrk failed:\n${report}`);
}

function heavyRequests(): Record<string, [path: string, body?: object]> {
  const words = wordSource(8);
  const fields = ["type", "tags", "publisher", "description", "representativeQueries", "metadata.region"];
  const facets = Array.from({ length: 200 }, (_, at) => ({ field: fields[at % fields.length] }));
  const listing = new URLSearchParams({
    filter: "updatedAfter > '2026-01-02' AND createdAfter > '2026-01-02'",
    orderBy: "type, displayName DESC, updatedAt, createdAt, identifier",
  });
  const query = { text: `${COMMON_WORDS.join(" ")} ${words(3000)}`, filter: { tags: words(3000).split(" ") } };
  return {
    "200 facets on 6 fields": ["/explore", { query: { text: COMMON_WORDS[0] }, resultType: { facets } }],
    "3,000 words and 3,000 filter values": ["/search", { query }],
    "a filtered listing in order of 5 fields": [`/agents?${listing}`],
    "its whole manifest": ["/.well-known/ard.json"],
  };
}

/** The slowest of the small requests that are sent one after another while the heavy one is answered. */
async function longestWait(url: string, path: string, body?: object): Promise<number> {
  let isAnswered = false;
  const heavy = ask(url + path, body).then(() => isAnswered = true);
  let longest = 0;
  while (!isAnswered) {
    const sent = performance.now();
    await ask(`${url}/agents?pageSize=1`);
    longest = Math.max(longest, performance.now() - sent);
  }
  await heavy;
  return longest;
}
