import { DeferredPlace, type DeferredPlaces } from "../../engine/deferred_place.ts";
import type { Finding } from "../../engine/finding.ts";
import type { Input, Observations, ShownExchange } from "../../engine/result.ts";
import { rewriteText } from "../../engine/rewrite_text.ts";
import { offlineNetwork } from "../../engine/run_rules.ts";
import { IoFailure } from "../../io/failure.ts";
import { statIfThere, STDIN } from "../../io/files.ts";
import type { ClientSettings } from "../../io/http/client.ts";
import type { HarEntry, HarLog, WireExchange } from "../../io/http/har.ts";
import type { Owner, Replay } from "../../io/http/replay.ts";
import type { Transport } from "../../io/http/transport.ts";
import { Secrets } from "../../io/secrets.ts";
import { shorten } from "../../text/phrases.ts";
import type { Invocation } from "../usage/command.ts";
import { httpSettings, OFFLINE_MESSAGE, unlessOwnServer } from "../options/http_settings.ts";
import { isRequested } from "../output/report_requests.ts";
import { addTypedSecrets, takeApart, type TypedTarget } from "../options/secrets.ts";
import { complain } from "../output/terminal.ts";
import type { Recording } from "./recording.ts";
import { type Twin, twinsAmong } from "./twins.ts";

/** Checks one target. */
export type Job = (http: ClientSettings) => Promise<Observations>;

const BODY_SHOWN = 2000;

/** A run's HTTP: where replies come from, and who is told of them. */
export class Traffic {
  /** The recording that is replayed. */
  input?: Input;
  /** When the replayed recording was made. */
  recordedAt?: string;
  #replay?: Replay;
  #recording?: Recording;

  private constructor(
    private readonly settings: ClientSettings,
    private readonly twins: ReadonlyMap<string, Twin>,
    private readonly showsExchanges: boolean,
  ) {}

  static async of(invocation: Invocation, typedNames: readonly string[]): Promise<Traffic> {
    const showsExchanges = isRequested(invocation, "html");
    const traffic = new Traffic(await httpSettings(invocation), twinsAmong(typedNames), showsExchanges);
    const replayPath = invocation.one("replay");
    if (replayPath !== undefined) await traffic.#openReplay(replayPath);
    const recordPath = invocation.one("record");
    if (recordPath !== undefined) traffic.#recording = new (await import("./recording.ts")).Recording(recordPath);
    return traffic;
  }

  async #openReplay(path: string): Promise<void> {
    const [{ readStored }, { Replay }] = await Promise.all([
      import("../input/stored_files.ts"),
      import("../../io/http/replay.ts"),
    ]);
    const { value: { log }, input } = await readStored<{ log: HarLog }>("recording", "replay", path);
    this.#replay = new Replay(log);
    this.input = input;
    const time = Date.parse(log._ardCheck?.recordedAt ?? log.entries[0]?.startedDateTime);
    if (!Number.isNaN(time)) this.recordedAt = new Date(time).toISOString();
    if (this.settings.headers.length === 0) {
      this.settings.headers = log._ardCheck?.headers.map(({ name, value }) => [name, value]) ?? [];
    }
    if (log._ardCheck?.isIncomplete) complain(`${path} is from an interrupted run; what it lacks is not verified`);
  }

  /** Checks the target that the user typed as `name`. What it returns or throws holds no secret. */
  async run(name: string, job: Job): Promise<Observations> {
    const target = takeApart(name);
    const secrets = this.#secretsOf(target);
    const twin = this.twins.get(name);
    const owner: Owner = { _target: secrets.mask(target.address), _twin: twin && `${twin.ordinal} of ${twin.of}` };
    // An address that was taken for a file's name, or did not parse, is quoted as it was typed.
    const clean = (text: string): string => secrets.mask(text.replaceAll(name, () => target.shown));
    const exchanges: WireExchange[] = [];
    const har = this.#recording || this.showsExchanges ? await import("../../io/http/har.ts") : undefined;
    let transport = this.#replay ? unlessOwnServer(this.#replay.transportFor(owner, secrets)) : this.settings.transport;
    if (har) transport = har.overheard(transport, (exchange) => exchanges.push(exchange));

    let seen = await observe(job, { ...this.settings, transport, secrets }).catch((error) => {
      if (error instanceof Error) Object.defineProperty(error, "message", { value: clean(error.message) });
      throw error;
    });
    // Only now are all secrets known: one reply may echo the cookie that a later one sets.
    const entries = exchanges.map((each) => ({ ...har!.harEntry(each, secrets, this.settings.headers), ...owner }));
    if (this.#recording && !await this.#replaysAlike(name, job, seen, entries)) {
      this.#recording.giveUp(
        `the replies to ${clean(name)} hold a value from its address, a header or a cookie, ` +
          "and without that value a replay may give other findings",
      );
    }
    this.#recording?.add(entries);
    if (this.showsExchanges) {
      for (const standIn of entries.flatMap(({ _standIns = [] }) => _standIns)) secrets.add(standIn);
      seen = { ...seen, exchanges: shownInOrder(entries, secrets) };
    }
    addAddressesShown(seen, secrets);
    for (const entry of seen.entries ?? []) entry.url &&= entry.url.replace(/^([^/]*\/\/)[^/?#]*@/, "$1***@");
    if (!secrets.isEmpty || target.shown !== name) seen = rewriteText(seen, clean);
    return twin && twin.ordinal > 1 ? { ...seen, target: `${seen.target}#${twin.ordinal}` } : seen;
  }

  #secretsOf(target: TypedTarget): Secrets {
    const secrets = new Secrets(this.settings.secrets);
    addTypedSecrets(secrets, target);
    return secrets;
  }

  /** Where a stand-in has changed a reply, only checking again shows that the evidence is whole. */
  async #replaysAlike(name: string, job: Job, live: Observations, entries: HarEntry[]): Promise<boolean> {
    if (!entries.some(({ _standIns }) => _standIns)) return true;
    const file = statIfThere(name);
    const isReadOnlyOnce = name === STDIN || (file && !file.isFile && !file.isDirectory);
    if (isReadOnlyOnce) return false;
    const { Replay } = await import("../../io/http/replay.ts");
    const secrets = this.#secretsOf(takeApart(name));
    const transport = new Replay({ entries }).transportFor(entries[0], secrets);
    return gistOf(await job({ ...this.settings, transport, secrets })) === gistOf(live);
  }

  /** Writes the exchanges of the targets that are done, if --record asks for that. */
  saveRecording(isIncomplete = false): Promise<void> {
    return Promise.resolve().then(() => this.#recording?.save(this.settings.headers, isIncomplete));
  }
}

/** Hands `secrets` every text that a report may show. */
function addAddressesShown(seen: Observations, secrets: Secrets): void {
  const visited = new Set<DeferredPlaces>();
  function visit(value: unknown): void {
    if (typeof value === "string") secrets.addAddressesIn(value);
    else if (Array.isArray(value)) value.forEach(visit);
    else if (value instanceof DeferredPlace) {
      // Reading an excerpt would work out its place, which takes long.
      if (!visited.has(value.among)) visit(value.among.surroundings);
      visited.add(value.among);
    } else if (value instanceof Object) {
      for (const name in value) if (name !== "rule") visit(value[name as keyof typeof value]);
    }
  }
  const { findings, ...rest } = seen;
  visit(rest);
  let previous: Partial<Finding> = {};
  for (const finding of findings) {
    // Neighbours share most of their members, and a large manifest has very many findings.
    for (const name in finding) {
      const member = name as keyof Finding;
      if (finding[member] !== previous[member] && member !== "rule") visit(finding[member]);
    }
    previous = finding;
  }
}

async function observe(job: Job, http: ClientSettings): Promise<Observations> {
  let wasForbidden = false;
  let requests = 0;
  const transport: Transport = (request) => {
    requests++;
    return http.transport(request).catch((error) => {
      wasForbidden ||= error instanceof IoFailure && error.isOffline;
      throw error;
    });
  };
  const observations = await job({ ...http, transport });
  // A target that could not be fetched at all has failed for this cause already.
  const hasFailed = observations.findings.some(({ rule, severity }) => rule.precondition && severity === "error");
  if (wasForbidden && !hasFailed) {
    observations.findings.push({
      rule: offlineNetwork,
      severity: "error",
      message: `a check needs the network, and ${OFFLINE_MESSAGE}`,
      fix: "check a saved copy, or --replay a recording",
    });
  }
  return { ...observations, amounts: { ...observations.amounts, requests } };
}

/** What was concluded, without the words that quote the target. */
function gistOf({ checks, findings }: Observations): string {
  return [
    ...checks.map(({ rule, outcome }) => `${rule.id} ${outcome}`),
    ...findings.filter(({ rule }) => rule !== offlineNetwork)
      .map(({ rule, severity, place }) => `${rule.id} ${severity} ${place?.line}`),
  ].sort().join("\n");
}

/** Sorted, because the order of concurrent requests differs from run to run. */
function shownInOrder(entries: HarEntry[], secrets: Secrets): ShownExchange[] {
  return entries.map(shown).map((exchange) => ({ exchange, key: secrets.mask(exchange.request + exchange.response) }))
    .sort((a, b) => a.key < b.key ? -1 : Number(a.key > b.key)).map(({ exchange }) => exchange);
}

/** Without the reply's other headers: Date and its like would make two reports of one input differ. */
function shown({ request, response: { status, content }, _failure }: HarEntry): ShownExchange {
  const line = `${request.method} ${request.url}`;
  const headers = request.headers.map(({ name, value }) => `${name}: ${value}`);
  const body = content.encoding ? "(not text)" : shorten(content.text ?? "", BODY_SHOWN);
  return {
    summary: `${line} → ${_failure ? "no reply" : status}`,
    request: [line, ...headers, "", shorten(request.postData?.text ?? "", BODY_SHOWN)].join("\n").trimEnd(),
    response: _failure?.message ?? `${status} ${content.mimeType}\n\n${body}`.trimEnd(),
  };
}
