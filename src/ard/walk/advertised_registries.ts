import type { Inspection } from "../../artifacts/inspection.ts";
import { emptyHistory, type EntryHistory } from "../../engine/scope.ts";
import type { HttpClient } from "../../io/http/client.ts";
import { isHttp, parseUrl } from "../../io/http/url.ts";
import { LIMITS } from "../../limits.ts";
import { count } from "../../text/phrases.ts";
import { artifactReachable, artifactRegistry } from "./rules.ts";

const RULES = [artifactReachable, artifactRegistry];

/** Runs the registry checks on the registries that a target's entries name, each once. */
export class AdvertisedRegistries {
  readonly #probes = new Map<string, Promise<EntryHistory>>();

  constructor(private readonly client?: HttpClient) {}

  async probe(written: string, link: Inspection): Promise<void> {
    const url = parseUrl(written);
    if (!url || !isHttp(url) || !this.client) {
      return link.notVerified("only HTTP and HTTPS registries are probed", ...RULES);
    }
    if (!this.#probes.has(url.href)) {
      const history = emptyHistory();
      this.#probes.set(url.href, this.#assess(url, this.client, link.with({ history })).then(() => history));
    }
    // What the one probe found holds for every entry that names the registry.
    const found = await this.#probes.get(url.href)!;
    link.recorder.shareHistory(found);
  }

  async #assess(url: URL, client: HttpClient, link: Inspection): Promise<void> {
    if (this.#probes.size >= LIMITS.registriesFollowed) {
      return link.notVerified(`only ${LIMITS.registriesFollowed} registries are probed`, ...RULES);
    }
    const { assessRegistry } = await import("../registry/target.ts");
    const { findings, obstacle } = await assessRegistry(url, client, { ledBy: link.scope.route ?? [] });
    const errors = findings.filter(({ severity }) => severity === "error");
    const fix = `see the whole report: ard-check registry ${link.scope.address}`;
    link.ran(...RULES);
    if (errors.length === 0) return;
    const [{ rule, cause, message }] = errors;
    if (!rule.precondition) {
      // Whatever answered, such as an ordinary web page, has not shown that it is a registry.
      if (obstacle) link.notVerified("no registry answers at this address", ...RULES);
      const summary = `this registry has ${count(errors.length, "error")}; ${rule.id}: ${message}`;
      return link.report({ rule: artifactRegistry, message: summary, fix });
    }
    link.notVerified("an advertised registry could not be searched", ...RULES);
    if (cause === "unreachable") link.report({ rule: artifactReachable, severity: "warning", message, fix });
  }
}
