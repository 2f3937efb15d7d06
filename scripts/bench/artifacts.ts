import { listen } from "../../src/io/http/server.ts";
import { lossyText } from "../../src/io/streams.ts";
import { LIMITS } from "../../src/limits.ts";
import { stop } from "../process.ts";
import { sampleArtifacts } from "./artifact_inputs.ts";
import { manifestText, validEntries, written } from "./inputs.ts";
import { duration, medianTimes, type Subject, times } from "./measure.ts";
import { makersSchemas, SCHEMA_VARIABLES } from "./schema_peer.ts";
import { signedSite } from "./signed_site.ts";
import { skillRepositoryRows } from "./skill_repositories.ts";

const LATENCY_MS = 50;
const SIGNED_ENTRIES = 200;

const latency = (): Promise<void> => new Promise((resume) => setTimeout(resume, LATENCY_MS));

// The manifest, and then the rest a few at a time.
const BARE_REQUESTS = `
const [atOnce, manifest, ...rest] = Deno.args;
const get = async (url) => (await fetch(url)).arrayBuffer();
await get(manifest);
await Promise.all(Array.from({ length: Number(atOnce) }, async () => {
  while (rest.length > 0) await get(rest.shift());
}));
`;

export async function* artifactRows(ardCheck: string[]): AsyncGenerator<string[]> {
  yield ["Work", "Compared with", "That takes", "ard-check"];
  yield* fileRows(ardCheck);
  yield* skillRepositoryRows(ardCheck);
  yield await followRow(ardCheck);
  yield* tokenRows(ardCheck);
}

async function* fileRows(ardCheck: string[]): AsyncGenerator<string[]> {
  const peer = await makersSchemas();
  const [agentCard, serverCard, skill] = sampleArtifacts(500).map(({ path, text }) => written(`cards/${path}`, text));
  const cases = [
    ["One A2A card", agentCard, 21],
    ["One MCP server card", serverCard, 21],
    ["One skill", skill, 21],
    ["500 cards and skills", "cards", 11],
  ] as const;
  for (const [work, target, rounds] of cases) {
    const subjects = [[...ardCheck, "artifact"], ...peer ? [peer] : []].map((each) => ({ command: [...each, target] }));
    const [ours, theirs] = await medianTimes(subjects, rounds);
    yield peer
      ? [work, "Ajv on Node", duration(theirs), `${duration(ours)}, ${times(theirs / ours)} the speed`]
      : [work, "Ajv on Node", `not run: set ${SCHEMA_VARIABLES.join(" and ")}`, duration(ours)];
  }
}

const slower = (ours: number, least: number): string => `${duration(ours)}, ${times(ours / least)} the time`;

async function followRow(ardCheck: string[]): Promise<string[]> {
  const site = await signedSite(SIGNED_ENTRIES, latency);
  const trusting = ["env", `DENO_CERT=${site.certificate}`];
  const urls = site.paths.map((path) => site.url + path);
  const follow = [...trusting, ...ardCheck, "manifest", urls[0], "--follow"];
  await expectAllVerified(follow);
  const script = [Deno.execPath(), "run", "--no-config", "--allow-net", written("requests.js", BARE_REQUESTS)];
  const bare = [...trusting, ...script, String(LIMITS.requestsAtOncePerHost), ...urls];
  const [least, ours] = await medianTimes([{ command: bare }, { command: follow }], 3);
  await site.close();
  const work = `\`--follow\` over ${SIGNED_ENTRIES} signed entries, ${LATENCY_MS} ms a request`;
  return [work, "its requests alone", duration(least), slower(ours, least)];
}

/** A run that verified nothing would exit with 0 too, and sooner. */
async function expectAllVerified([program, ...args]: string[]): Promise<void> {
  const { stdout } = await new Deno.Command(program, { args: [...args, "--format", "json"] }).output();
  const verified = lossyText(stdout).split("validly signed by").length - 1;
  if (verified !== SIGNED_ENTRIES) stop(`${verified} signatures were verified, not ${SIGNED_ENTRIES}.`);
}

/** The server answers at once, so that waiting hides none of the cost of masking. */
async function* tokenRows(ardCheck: string[]): AsyncGenerator<string[]> {
  const manifest = manifestText(validEntries(20).map((entry) => ({ ...entry, representativeQueries: undefined })));
  const server = await listen(() => new Response(manifest, { headers: { "content-type": "application/json" } }));
  function sweep(name: string, query: () => string, format: string): Subject {
    const urls = Array.from({ length: 1000 }, (_, index) => `${server.url}/${index}/ard.json${query()}`);
    return { command: [...ardCheck, "manifest", "--targets", written(name, urls.join("\n")), "--format", format] };
  }
  const token = (): string => `?token=${crypto.randomUUID().replaceAll("-", "")}`;
  for (const format of ["text", "json"]) {
    const sweeps = [sweep("plain.txt", () => "", format), sweep("tokens.txt", token, format)];
    const [plain, masked] = await medianTimes(sweeps, 3);
    const work = `1,000 manifests with 20 warnings and a token in each URL, as ${format}`;
    yield [work, "no tokens", duration(plain), slower(masked, plain)];
  }
  await server.close();
}
