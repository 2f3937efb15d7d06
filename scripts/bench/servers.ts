import { mockHandler } from "../../src/ard/mock/mock.ts";
import { CONCURRENCY } from "../../src/cli/usage/flags.ts";
import { listen, type RunningServer } from "../../src/io/http/server.ts";
import { manifestText, validEntries, written } from "./inputs.ts";
import { duration, mebibytes, medianTimes, peakMemory, type Subject, times } from "./measure.ts";
import { mockRows } from "./mock.ts";

const LATENCY_MS = 50;
const STALL_SECONDS = 1;

function slowServer(
  handler: (request: Request) => Response | Promise<Response>,
  hostname?: string,
): Promise<RunningServer> {
  return listen(async (request) => {
    await new Promise((resume) => setTimeout(resume, LATENCY_MS));
    return handler(request);
  }, hostname);
}

export async function* serverRows(ardCheck: string[]): AsyncGenerator<string[]> {
  yield ["Work", "ard-check"];
  yield* publisherRows(ardCheck);

  const registry = await slowServer(mockHandler());
  const [suite] = await medianTimes([{ command: [...ardCheck, "registry", registry.url] }], 3);
  await registry.close();
  yield ["Checking a registry that takes 50 ms for each request", duration(suite)];

  yield* mockRows(ardCheck);
}

/** Each publisher is a host of its own. Linux answers at every address of 127.0.0.0/8. */
async function* publisherRows(ardCheck: string[]): AsyncGenerator<string[]> {
  const manifest = manifestText(validEntries(5));
  const site = ({ url }: Request): Response =>
    url.endsWith("/ard.json")
      ? new Response(manifest, { headers: { "content-type": "application/json" } })
      : new Response("<!doctype html><title>A site</title>", { status: url.endsWith("/") ? 200 : 404 });
  const hosts = Array.from({ length: 4000 }, (_, at) => `127.1.${Math.floor(at / 250)}.${at % 250 + 1}`);
  const servers = await Promise.all(hosts.map((host) => slowServer(site, host)));
  const silent = await Promise.all(hosts.slice(0, 10).map((host) => listen(staySilent, host)));
  function sweep(name: string, sites: RunningServer[], ...flags: string[]): Subject {
    const list = written(`publishers-${name}.txt`, sites.map(({ url }) => url).join("\n"));
    return { command: [...ardCheck, "publisher", "--targets", list, ...flags] };
  }
  const thousand = servers.slice(0, 1000);
  const usual = sweep("1000", thousand);
  const someSilent = thousand.map((server, at) => at % 100 === 0 ? silent[at / 100] : server);
  const stalled = { ...sweep("stalled", someSilent, "--timeout", String(STALL_SECONDS)), exitCode: 1 };
  const [usualTime, stalledTime] = await medianTimes([usual, stalled], 1);
  yield ["Checking 1,000 publishers on different hosts that take 50 ms for each request", duration(usualTime)];
  const sharedWaits = silent.length * STALL_SECONDS * 1000 / CONCURRENCY.inAll;
  yield [
    `The same with 1 in 100 stalled for ${STALL_SECONDS} s, against the usual time plus the waits shared among lanes`,
    `${duration(stalledTime)} (${times(stalledTime / (usualTime + sharedWaits))})`,
  ];
  const peaks = [await peakMemory(usual, 1), await peakMemory(sweep("4000", servers), 1)];
  yield ["Peak memory for 1,000 and 4,000 publishers", peaks.map(mebibytes).join(", ")];
  await Promise.all([...servers, ...silent].map((server) => server.close()));
}

/** It answers only once the client has given up, so that the server can close. */
function staySilent(): Promise<Response> {
  return new Promise((answer) => setTimeout(() => answer(new Response()), 2 * STALL_SECONDS * 1000));
}
