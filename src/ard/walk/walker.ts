import { artifactType } from "../../artifacts/content_rules.ts";
import { type Fetched, Fetcher, NEEDS_FOLLOW } from "../../artifacts/fetcher.ts";
import type { ArtifactSource } from "../../artifacts/format.ts";
import { Inspection, type InspectionSettings } from "../../artifacts/inspection.ts";
import { onDemand } from "../../artifacts/on_demand.ts";
import { isObject, type JsonObject, type Path, toPointer } from "../../document/json/value.ts";
import type { Recorder } from "../../engine/recorder.ts";
import { emptyHistory, type EntryHistory } from "../../engine/scope.ts";
import { isHttp, looksLikeUrl, parseUrl, withoutCredentials } from "../../io/http/url.ts";
import { type CheckedManifest, checkManifest } from "../manifest/check_manifest.ts";
import { catalogDepth, DEEPEST_CATALOG, TOO_DEEP } from "../manifest/checks/nesting.ts";
import { entriesOf } from "../manifest/checks/root.ts";
import { publisherOf } from "../model/identifier.ts";
import { hasRootTrust, hasTrustMaterial } from "../model/trust_material.ts";
import { AdvertisedRegistries } from "./advertised_registries.ts";
import { CatalogGraph } from "./catalog_graph.ts";
import { checkContentType, compareWithEntry } from "./entry_against_artifact.ts";
import { isWanted, type LinkKind, linkKindOf, RULES_BY_LINK_KIND } from "./link_kinds.ts";
import { reportUnfetched } from "./link_outcome.ts";
import type { Walked } from "./list_entries.ts";
import { artifactReachable, catalogCycle } from "./rules.ts";
import { folderFinder } from "./site_files.ts";
import type { WalkOptions } from "./walk_options.ts";

/** One entry, and where it stands. */
interface Visit {
  entry: JsonObject;
  path: Path;
  /** How many catalogs enclose its own. */
  depth: number;
  manifest: CheckedManifest;
}

interface NestedCatalog {
  visit: Visit;
  source: ArtifactSource;
  /** Reports at the entry's url. */
  link: Inspection;
}

const trustChecks = onDemand(() => import("../../artifacts/trust/check_trust.ts"));
const contentChecks = onDemand(() => import("../../artifacts/check_artifact.ts"));

/** Goes from a target's manifests to their entries, and on to artifacts, nested catalogs and registries. */
export class Walker {
  readonly #settings: InspectionSettings;
  readonly #registries: AdvertisedRegistries;
  readonly #histories = new Map<CheckedManifest, Map<string, EntryHistory>>();
  readonly #graph = new CatalogGraph();
  /** The checks that nothing waits for. They run while the next level of catalogs is fetched. */
  readonly #underWay: Promise<unknown>[] = [];

  constructor(
    private readonly manifests: readonly CheckedManifest[],
    private readonly recorder: Recorder,
    private readonly options: WalkOptions,
  ) {
    const { client, mayFollow = false, onRequest, now = new Date(), isLive = false } = options;
    const fetcher = new Fetcher({ client, mayFollow, onRequest, folderFor: folderFinder(manifests, options) });
    this.#settings = { fetcher, now, isLive };
    this.#registries = new AdvertisedRegistries(client);
  }

  /** A level at a time, and each in order, so that every run gives the same findings. */
  async walk(): Promise<Walked> {
    for (const { source } of this.manifests) this.#graph.add(source.name);
    for (let level = this.manifests; level.length > 0;) {
      for (const manifest of level) this.#histories.set(manifest, new Map());
      for (const manifest of level) this.#start(this.#checkRoot(manifest));
      const visits = level.flatMap((manifest) => this.#visitsIn(manifest));
      const catalogs = await Promise.all(visits.map((visit) => this.#visit(visit)));
      const next: CheckedManifest[] = [];
      for (const catalog of catalogs) if (catalog) next.push(...await this.#enter(catalog));
      level = next;
    }
    await Promise.all(this.#underWay);
    this.#graph.reportCycles(this.manifests.map(({ source }) => source.name));
    this.recorder.settle();
    return { manifests: [...this.#histories.keys()], histories: this.#histories };
  }

  get #reachesLinks(): boolean {
    return this.options.mayFollow || this.options.siteFolder !== undefined;
  }

  #start(work: Promise<unknown>): void {
    work.catch(() => {}); // It is awaited later, and must not end the process before then.
    this.#underWay.push(work);
  }

  #visitsIn(manifest: CheckedManifest): Visit[] {
    return manifest.lists.flatMap(({ entries, pathOf, depth, atHand }) => {
      const indexed = this.#reachesLinks
        ? [...[...entries].entries()]
        : atHand!.map((index) => [index, entries.at(index)] as const);
      return indexed.flatMap(([index, entry]) =>
        isObject(entry) ? { entry, path: pathOf(index), depth, manifest } : []
      );
    });
  }

  #inspectionOf({ document, source: { name, route } }: CheckedManifest): Inspection {
    return new Inspection(this.recorder, this.#settings, {
      document,
      prefix: [],
      address: name,
      route,
      isLowered: !this.options.mayFollow && !this.options.judgesAtHand,
    });
  }

  async #checkRoot(manifest: CheckedManifest): Promise<void> {
    if (!hasRootTrust(manifest.root) || !isWanted("artifact", this.options.only)) return;
    const hasRepeatedKeys = (path: Path): boolean => manifest.repeatsKeyBelow(path);
    await (await trustChecks()).checkRootTrust(manifest.wholeRoot(), { hasRepeatedKeys }, this.#inspectionOf(manifest));
  }

  /** Starts the entry's checks. It resolves with the catalog that the entry links to, and waits for nothing else. */
  #visit(visit: Visit): Promise<NestedCatalog | undefined> | undefined {
    const { entry: { url, type, identifier }, entry, manifest, path } = visit;
    const history = this.options.listsEntries ? emptyHistory() : undefined;
    if (history) this.#histories.get(manifest)!.set(toPointer(path), history);
    const inspection = this.#inspectionOf(manifest).with({
      history,
      prefix: path,
      entry: typeof identifier === "string" ? identifier : `entry ${path.at(-1)}`,
      address: typeof url === "string" ? shownAddress(url) : "inline data",
    });
    const kind = linkKindOf(type);
    if (!isWanted(kind, this.options.only)) return undefined;
    const fetched = typeof url === "string" ? this.#fetch(url, kind, visit, inspection.at("url")) : undefined;
    if (hasTrustMaterial(entry) || entry.trustManifest) this.#start(this.#checkTrust(visit, fetched, inspection));
    if (fetched && !this.#reachesLinks) return undefined;
    if (fetched && kind === "catalog") return this.#nestedCatalog(visit, fetched, inspection);
    if (fetched && kind === "artifact") this.#start(this.#checkLinked(entry, fetched, inspection));
    if (!fetched && isObject(entry.data)) this.#start(this.#checkInline(visit, kind, inspection));
  }

  #fetch(url: string, kind: LinkKind, { entry, depth }: Visit, link: Inspection): Promise<Fetched> {
    const unfetched = (reason: string): Promise<Fetched> => Promise.resolve({ state: "unknown", reason });
    if (kind === "registry") {
      if (this.options.mayFollow) this.#start(this.#registries.probe(url, link));
      else if (this.#reachesLinks) link.notVerified(NEEDS_FOLLOW, ...RULES_BY_LINK_KIND.registry);
      return unfetched("a registry is not a document");
    }
    if (kind === "catalog" && depth >= DEEPEST_CATALOG) return unfetched("the catalog is nested too deep");
    return link.fetch(url, typeof entry.type === "string" ? entry.type : undefined);
  }

  async #checkTrust(visit: Visit, fetched: Promise<Fetched> | undefined, inspection: Inspection): Promise<void> {
    const { entry, manifest, path } = visit;
    const publisher = typeof entry.identifier === "string" ? publisherOf(entry.identifier) : undefined;
    const hasRepeatedKeys = (below: Path): boolean => manifest.repeatsKeyBelow([...path, ...below]);
    await (await trustChecks()).checkEntryTrust(
      entry,
      { publisher, artifact: await fetched, hasRepeatedKeys },
      inspection,
    );
  }

  async #checkInline({ entry, manifest, path }: Visit, kind: LinkKind, inspection: Inspection): Promise<void> {
    const { data, type } = entry;
    if (kind === "catalog" && hasRootTrust(data)) {
      const hasRepeatedKeys = (below: Path): boolean => manifest.repeatsKeyBelow([...path, "data", ...below]);
      // The catalog's signatures, and its host's, are not the entry's.
      const inCatalog = inspection.at("data").with({ history: undefined });
      await (await trustChecks()).checkRootTrust(data, { hasRepeatedKeys }, inCatalog);
    }
    if (kind !== "artifact" || typeof type !== "string") return;
    const source = { name: manifest.source.name, bytes: new Uint8Array(), inline: data as object, type };
    const checked = await (await contentChecks()).checkArtifact(source, inspection.at("data"));
    if (checked) await compareWithEntry(entry, checked.facts, inspection);
  }

  async #checkLinked(entry: JsonObject, fetching: Promise<Fetched>, inspection: Inspection): Promise<void> {
    const source = await this.#sourceOf(entry, fetching, inspection.at("url"));
    if (source?.type === undefined) return;
    const artifact = this.options.onArtifact?.(source) ?? source;
    const checked = await (await contentChecks()).checkArtifact(artifact, inspection.at("url"));
    if (!checked) return;
    checkContentType(source, inspection);
    await compareWithEntry(entry, checked.facts, inspection);
  }

  async #sourceOf(
    { type }: JsonObject,
    fetching: Promise<Fetched>,
    link: Inspection,
  ): Promise<ArtifactSource | undefined> {
    const fetched = await fetching;
    if (fetched.state !== "found") return void reportUnfetched(fetched, link);
    link.ran(artifactReachable);
    if (typeof type === "string" && type !== "") return { ...fetched.source, type };
    link.notVerified("the entry has no type to read its artifact as", artifactType);
  }

  async #nestedCatalog(
    visit: Visit,
    fetching: Promise<Fetched>,
    inspection: Inspection,
  ): Promise<NestedCatalog | undefined> {
    const link = inspection.at("url");
    if (visit.depth >= DEEPEST_CATALOG) return void link.report({ ...TOO_DEEP, rule: catalogDepth });
    const source = await this.#sourceOf(visit.entry, fetching, link);
    const isCatalog = (json: unknown): boolean => entriesOf(json) !== undefined;
    const { isJsonOfKind } = await contentChecks();
    if (!source || !await isJsonOfKind(source, link, 'a catalog with an "entries" array', isCatalog)) return undefined;
    link.ran(catalogCycle, catalogDepth);
    checkContentType(source, inspection);
    return { visit, source, link };
  }

  /** ARD does not look inside a nested catalog, so the faults of a fetched one as a manifest only warn. */
  async #enter({ visit, source, link }: NestedCatalog): Promise<CheckedManifest[]> {
    this.#graph.link(visit.manifest.source.name, source.name, link);
    if (!this.#graph.add(source.name)) return [];
    const isFetched = looksLikeUrl(source.name);
    const recorder = isFetched ? this.recorder.within({ errors: "advisory" }) : this.recorder.withinNested();
    const isAiCatalog = visit.manifest.lists[0].aiCatalog !== undefined;
    return [await checkManifest({ ...source, isAiCatalog }, recorder, this.options.revision, visit.depth + 1)];
  }
}

function shownAddress(written: string): string {
  const url = parseUrl(written);
  return url && isHttp(url) ? withoutCredentials(url).href : written.slice(0, 100);
}
