import { pathToFileURL } from "node:url";
import { a2aCard } from "../../artifacts/a2a/rules.ts";
import { checkArtifact, recognise } from "../../artifacts/check_artifact.ts";
import { Fetcher, sourceOf } from "../../artifacts/fetcher.ts";
import type { ArtifactSource } from "../../artifacts/format.ts";
import { inspect, type Inspection } from "../../artifacts/inspection.ts";
import { fetchFromFolder } from "../../artifacts/local_fetch.ts";
import { mcpCard } from "../../artifacts/mcp/rules.ts";
import { parseArtifact } from "../../artifacts/read_artifact.ts";
import { indexFields } from "../../artifacts/skills/index_rules.ts";
import { TextDocument } from "../../document/document.ts";
import type { Finding } from "../../engine/finding.ts";
import type { Recorder } from "../../engine/recorder.ts";
import type { Observations } from "../../engine/result.ts";
import type { Rule } from "../../engine/rule.ts";
import { digestOf, fingerprint } from "../../io/digest.ts";
import { IoFailure } from "../../io/failure.ts";
import { isSuccess, type Reply } from "../../io/http/client.ts";
import { statusInWords } from "../../io/http/status.ts";
import { SiteFolder } from "../../io/site_folder.ts";
import { LIMITS } from "../../limits.ts";
import type { CheckedManifest } from "../manifest/check_manifest.ts";
import { isBotWall, obstacleIn } from "../model/obstacle.ts";
import type { Site } from "../publisher/site.ts";
import { isWanted } from "./link_kinds.ts";
import { folderFinder } from "./site_files.ts";
import type { WalkOptions } from "./walk_options.ts";

interface Place {
  path: string;
  /** What is not verified when the place cannot be read. */
  rule: Rule;
}

const INDEXES: Place[] = [
  { path: "/.well-known/agent-skills/index.json", rule: indexFields },
  { path: "/.well-known/skills/index.json", rule: indexFields },
];
const PLACES: Place[] = [
  { path: "/.well-known/agent-card.json", rule: a2aCard },
  { path: "/.well-known/agent.json", rule: a2aCard },
  { path: "/.well-known/mcp/server-card.json", rule: mcpCard },
  ...INDEXES,
];
const ABSENT_PATH = "/.well-known/ard-check-absent.json";
// Under these an entry's artifact draws only warnings, or is not read.
const VAGUE_TYPE = /^application\/(agent-card\+|agent-skills\+)?json\s*(;|$)/i;

/** Nothing where the place is empty. */
type Answer = { source: ArtifactSource } | { whyUnread: string } | undefined;

/** The cards and skill indexes that clients ask a site for by their path, whether or not its manifest lists them. */
export class WellKnownArtifacts {
  readonly #listed: ArtifactSource[] = [];
  #hasCatchAll?: Promise<boolean>;

  constructor(
    private readonly site: Site,
    private readonly manifests: readonly CheckedManifest[],
    private readonly options: WalkOptions,
  ) {}

  /** Hears of an entry's artifact, and gives it as it is to be checked. A vague type spares a well-known one nothing. */
  readonly takeListed = (source: ArtifactSource): ArtifactSource => {
    const isWellKnown = this.#places.some((place) => this.#nameOf(place) === source.name);
    const isVague = VAGUE_TYPE.test(source.type ?? "");
    if (isVague && !isWellKnown) return source;
    this.#listed.push(source);
    return isVague ? { ...source, type: undefined } : source;
  };

  async checkUnlisted(recorder: Recorder): Promise<Observations> {
    const { client, mayFollow, onRequest, baseUrl, siteFolder, now = new Date(), isLive = false, only } = this.options;
    if (recorder.obstacle === "unreachable" || !isWanted("artifact", only)) return recorder.observations();
    const folderFor = folderFinder(this.manifests, this.options);
    const fetcher = new Fetcher({ client, mayFollow, onRequest, baseUrl, siteFolder, folderFor });
    const earlier = recorder.observations().findings.length;
    const scope = { document: new TextDocument(this.site.name, ""), address: this.site.name };
    await inspect(recorder, { fetcher, now, isLive }, scope, (inspection) => this.#checkPlaces(inspection, recorder));
    const observations = recorder.observations();
    // An index leads to skills that entries may have led to already.
    const known = new Set(observations.findings.slice(0, earlier).map(keyOf));
    const findings = observations.findings.filter((finding, index) => index < earlier || !known.has(keyOf(finding)));
    return { ...observations, findings };
  }

  /** A folder's cards are left to `artifact` and `check`. Its index vouches for skills that the entries list too. */
  get #places(): Place[] {
    return this.site.isLive ? PLACES : INDEXES;
  }

  #nameOf({ path }: Place): string {
    const url = new URL(path, this.site.page);
    return this.site.folder ? new SiteFolder(this.site.folder.path, this.site.page).fileAt(url) : url.href;
  }

  async #checkPlaces(inspection: Inspection, { inputs }: Recorder): Promise<void> {
    const listedNames = new Set(this.#listed.map(({ name }) => name));
    const unlisted = this.#places.filter((place) => !listedNames.has(this.#nameOf(place)));
    const answers = await Promise.all(unlisted.map((place) => this.#ask(place)));
    const checked = new Set<string>();
    for (const source of this.#listed) checked.add(await identityOf(source));
    for (const [index, answer] of answers.entries()) {
      const { path, rule } = unlisted[index];
      const atPlace = inspection.with({ address: this.#nameOf(unlisted[index]) });
      if (!answer) continue;
      if ("whyUnread" in answer) {
        atPlace.notVerified(`${path} was not read: ${answer.whyUnread}`, rule);
        continue;
      }
      const identity = await identityOf(answer.source);
      if (checked.has(identity)) continue;
      checked.add(identity);
      inputs.push(await fingerprint(answer.source));
      await checkArtifact(answer.source, atPlace.with({ document: new TextDocument(answer.source.name, "") }));
    }
  }

  async #ask({ path }: Place): Promise<Answer> {
    const { folder, page } = this.site;
    if (folder) {
      const fetched = await fetchFromFolder(new URL(path, page), new SiteFolder(folder.path, page));
      if (fetched.state === "found") return { source: { ...fetched.source, url: pathToFileURL(fetched.source.name) } };
      return fetched.state === "missing" ? undefined : { whyUnread: fetched.reason };
    }
    const end = await this.#get(path);
    if (end instanceof IoFailure) return { whyUnread: end.message };
    const obstacle = obstacleIn(end);
    if (obstacle === "publishes-nothing") return undefined;
    if (obstacle) {
      return { whyUnread: isBotWall(end) ? "a bot wall answered" : `it answered ${statusInWords(end.status)}` };
    }
    const source = sourceOf(end);
    const isRecognised = (await recognise((await parseArtifact(source)).artifact)).surely !== undefined;
    return !isRecognised && await this.#answersAnyPath() ? undefined : { source: { ...source, isFound: true } };
  }

  /** A page is no artifact wherever it is. Other catch-all replies, such as an API's JSON, show at a made-up path. */
  #answersAnyPath(): Promise<boolean> {
    return this.#hasCatchAll ??= this.#get(ABSENT_PATH)
      .then((end) => !(end instanceof IoFailure) && isSuccess(end) && obstacleIn(end) === undefined);
  }

  async #get(path: string): Promise<Reply | IoFailure> {
    return (await this.site.get({ url: new URL(path, this.site.page), maxBytes: LIMITS.replyBytes })).end;
  }
}

/** A copy of a card is the same card. A copy of an index is not, since its relative addresses lead elsewhere. */
function identityOf({ name, bytes }: ArtifactSource): Promise<string> | string {
  return name.endsWith("index.json") ? name : digestOf(bytes);
}

function keyOf({ rule, severity, message, document, pointer, place }: Finding): string {
  return JSON.stringify([rule.id, severity, message, document, pointer, place?.line]);
}
