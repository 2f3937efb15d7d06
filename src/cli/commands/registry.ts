import { entriesOf } from "../../ard/manifest/checks/root.ts";
import { assessRegistry } from "../../ard/registry/target.ts";
import { parseJson } from "../../document/json/parse_text.ts";
import { isObject, type JsonObject } from "../../document/json/value.ts";
import { fingerprint } from "../../io/digest.ts";
import { attempt, IoFailure } from "../../io/failure.ts";
import { type ClientSettings, HttpClient, isSuccess } from "../../io/http/client.ts";
import { statusInWords } from "../../io/http/status.ts";
import { looksLikeUrl, withoutSecrets } from "../../io/http/url.ts";
import type { Bytes } from "../../io/streams.ts";
import { ardSpec } from "../options/ard_options.ts";
import { runChecks } from "../checking/run_checks.ts";
import { type Invocation, UsageError } from "../usage/command.ts";
import { parseAddress } from "../options/http_settings.ts";
import { onlyRules } from "../options/named_rules.ts";
import { flagFile } from "../input/user_files.ts";

const MOST_REQUESTS = 100_000;

interface Expectation {
  name: string;
  bytes: Bytes;
  entries: JsonObject[];
}

export async function run(invocation: Invocation): Promise<number> {
  const rules = await onlyRules(invocation);
  const options = {
    texts: invocation.all("query"),
    only: rules && new Set([...rules].map(({ id }) => id)),
    maxRequests: invocation.integer("max-requests", 1, MOST_REQUESTS),
    rate: rateOf(invocation),
  };
  const written = invocation.one("expect");
  const needy = [...rules ?? []].find(({ id }) => id.startsWith("expect-"));
  if (needy && written === undefined) throw new UsageError(`--only ${needy.id} needs --expect MANIFEST.`);
  const address = written !== undefined && looksLikeUrl(written) ? parseAddress(written) : undefined;
  const local = written !== undefined && !address
    ? await expectationIn(written, await flagFile("expect", written))
    : undefined;
  return runChecks(invocation, ardSpec(invocation), (target) => {
    const url = parseAddress(target);
    return [[target, async (http) => {
      const expectation = address ? await download(address, http) : local;
      const seen = await assessRegistry(url, new HttpClient(http, url), { ...options, expected: expectation?.entries });
      return expectation ? { ...seen, inputs: [...seen.inputs, await fingerprint(expectation)] } : seen;
    }]];
  });
}

function rateOf(invocation: Invocation): number | undefined {
  if (!invocation.has("rate")) return undefined;
  const rate = Number(invocation.one("rate"));
  if (rate >= 0.01 && Number.isFinite(rate)) return rate;
  throw new UsageError("--rate takes a number of requests a second, from 0.01 up.");
}

/** The user's headers are for the registry, so the manifest's site gets none. */
async function download(url: URL, http: ClientSettings): Promise<Expectation> {
  const name = withoutSecrets(url).href;
  const reply = await attempt(new HttpClient({ ...http, headers: [] }, url).send({ url }));
  if (reply instanceof IoFailure) throw new UsageError(`--expect: cannot fetch ${name}: ${reply.message}.`);
  if (!isSuccess(reply)) throw new UsageError(`--expect: ${name} answered ${statusInWords(reply.status)}.`);
  return expectationIn(name, reply.body);
}

async function expectationIn(name: string, bytes: Bytes): Promise<Expectation> {
  const refusal = (cause: string): UsageError =>
    new UsageError(`--expect: in ${name}, ${cause}. "ard-check manifest" says what to change.`);
  const json = await parseJson(bytes);
  if (json.problem) throw refusal(json.problem.message);
  const entries = entriesOf(json.value);
  if (!entries?.length) throw refusal('there is no "entries" array with an entry in it');
  const nameless = entries.findIndex((entry) => !isObject(entry) || typeof entry.identifier !== "string");
  if (nameless >= 0) throw refusal(`entry ${nameless} (counting from 0) has no identifier`);
  return { name, bytes, entries: entries as JsonObject[] };
}
