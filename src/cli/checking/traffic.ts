import type { Input, Observations, ShownExchange } from "../../engine/result.ts";
import { offlineNetwork } from "../../engine/run_rules.ts";
import type { ClientSettings } from "../../io/http/client.ts";
import type { Har, HarEntry } from "../../io/http/har.ts";
import type { Transport } from "../../io/http/transport.ts";
import { shorten } from "../../text/words.ts";
import type { Invocation } from "../command.ts";
import { httpSettings, OFFLINE_MESSAGE } from "../http_settings.ts";
import { SECRETS } from "../secrets.ts";

/** Checks one target. */
export type Job = (http: ClientSettings) => Promise<Observations>;

const BODY_SHOWN = 2000;

/** A run's HTTP: where replies come from, and who is told of them. */
export class Traffic {
  readonly #recording: HarEntry[] = [];

  private constructor(
    private readonly invocation: Invocation,
    private readonly settings: ClientSettings,
    readonly input?: Input,
  ) {}

  static async of(invocation: Invocation): Promise<Traffic> {
    const path = invocation.one("replay");
    if (path === undefined) return new Traffic(invocation, await httpSettings(invocation));
    const [{ readStored }, { replayed }] = await Promise.all([
      import("../stored_files.ts"),
      import("../../io/http/replay.ts"),
    ]);
    const { value: { log }, input } = await readStored<Har>("recording", "replay", path);
    const settings = await httpSettings(invocation, replayed(log.entries, SECRETS));
    if (settings.headers.length === 0) {
      settings.headers = log._ardCheck?.headers.map(({ name, value }) => [name, value]) ?? [];
    }
    return new Traffic(invocation, settings, input);
  }

  async run(job: Job): Promise<Observations> {
    const [isRecorded, isShown] = [this.invocation.has("record"), this.invocation.one("format") === "html"];
    let wasForbidden = false;
    let transport: Transport = (request) =>
      this.settings.transport(request).catch((error) => {
        wasForbidden ||= error.message === OFFLINE_MESSAGE;
        throw error;
      });
    const exchanges: ShownExchange[] = [];
    if (isRecorded || isShown) {
      transport = (await import("../../io/http/har.ts")).recorded(transport, SECRETS, (entry) => {
        if (isRecorded) this.#recording.push(entry);
        if (isShown) exchanges.push(shown(entry));
      });
    }
    const observations = await job({ ...this.settings, transport });
    if (
      wasForbidden &&
      !observations.findings.some(({ message, severity }) => severity === "error" && message.includes(OFFLINE_MESSAGE))
    ) {
      const fix = "check a saved copy, or --replay a recording";
      observations.findings.push({
        rule: offlineNetwork,
        severity: "error",
        message: `a check needs the network, and ${OFFLINE_MESSAGE}`,
        fix,
      });
    }
    // Sorted, because the order of concurrent requests differs from run to run.
    return isShown
      ? {
        ...observations,
        exchanges: exchanges.sort((a, b) => a.request < b.request ? -1 : Number(a.request > b.request)),
      }
      : observations;
  }

  async recordingText(): Promise<Iterable<string>> {
    return (await import("../../io/http/har.ts")).harText(this.#recording, this.settings.headers, SECRETS);
  }
}

/** Without the reply's other headers: Date and its like would make two reports of one input differ. */
function shown({ request, response: { status, content }, _failure }: HarEntry): ShownExchange {
  const line = `${request.method} ${request.url}`;
  const headers = request.headers?.map(({ name, value }) => `${name}: ${value}`) ?? [];
  const body = content.encoding ? "(not text)" : shorten(content.text ?? "", BODY_SHOWN);
  return {
    summary: `${line} → ${_failure ? "no reply" : status}`,
    request: [line, ...headers, "", shorten(request.postData?.text ?? "", BODY_SHOWN)].join("\n").trimEnd(),
    response: _failure?.message ?? `${status} ${content.mimeType}\n\n${body}`.trimEnd(),
  };
}
