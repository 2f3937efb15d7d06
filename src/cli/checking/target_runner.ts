import type { Input, Observations } from "../../engine/result.ts";
import { rewriteText } from "../../engine/rewrite_text.ts";
import { offlineNetwork } from "../../engine/run_rules.ts";
import { statIfThere, STDIN } from "../../io/files.ts";
import type { ClientSettings } from "../../io/http/client.ts";
import type { HarEntry, HarLog, WireExchange } from "../../io/http/har.ts";
import type { Owner, Replay } from "../../io/http/replay.ts";
import { Secrets } from "../../io/secrets.ts";
import type { Invocation } from "../usage/command.ts";
import { httpSettings, unlessOwnServer } from "../options/http_settings.ts";
import { isRequested } from "../output/report_requests.ts";
import { addTypedSecrets, takeApart, type TypedTarget } from "../options/secrets.ts";
import { complain } from "../output/terminal.ts";
import { type Job, runJob } from "./job.ts";
import type { Recording } from "./recording.ts";
import { addAddressesShown } from "./shown_addresses.ts";
import { shownInOrder } from "./shown_exchanges.ts";
import { type Twin, twinsAmong } from "./twins.ts";

/** Checks each target of a run over live or replayed HTTP, records the exchanges, and masks the secrets. */
export class TargetRunner {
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

  static async of(invocation: Invocation, typedNames: readonly string[]): Promise<TargetRunner> {
    const showsExchanges = isRequested(invocation, "html");
    const runner = new TargetRunner(await httpSettings(invocation), twinsAmong(typedNames), showsExchanges);
    const replayPath = invocation.one("replay");
    if (replayPath !== undefined) await runner.#openReplay(replayPath);
    const recordPath = invocation.one("record");
    if (recordPath !== undefined) runner.#recording = new (await import("./recording.ts")).Recording(recordPath);
    return runner;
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

    let seen = await runJob(job, { ...this.settings, transport, secrets }).catch((error) => {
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

/** What was concluded, without the words that quote the target. */
function gistOf({ checks, findings }: Observations): string {
  return [
    ...checks.map(({ rule, outcome }) => `${rule.id} ${outcome}`),
    ...findings.filter(({ rule }) => rule !== offlineNetwork)
      .map(({ rule, severity, place }) => `${rule.id} ${severity} ${place?.line}`),
  ].sort().join("\n");
}
