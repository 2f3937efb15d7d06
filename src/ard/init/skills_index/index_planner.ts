import { isObject, type JsonObject, member } from "../../../document/json/value.ts";
import { digestOf } from "../../../io/digest.ts";
import { attempt, IoFailure } from "../../../io/failure.ts";
import { linkTarget, readFoundFile, statIfThere } from "../../../io/files.ts";
import type { SiteFolder } from "../../../io/site_folder.ts";
import { type Bytes, lossyText } from "../../../io/streams.ts";
import { listed, quote } from "../../../text/phrases.ts";
import type { Remark } from "../remark.ts";
import type { SiteArtifact } from "../site_artifacts.ts";
import { fileOfListing, listedUrlAfterMove, listingFor, markOf, markOfListing } from "./listing.ts";
import { listingFaults } from "./listing_faults.ts";
import { isSkill, isSkillFile, type Offer, Offers } from "./offers.ts";
import { isPackedArchive } from "./places.ts";
import { type Exclusion, folderNameOf } from "./skill_folder.ts";
import type { IndexChanges, StoredIndex } from "./stored_index.ts";

const SKILL_FILE = /(^|\/)skill\.md$/i;

export interface SkillsIndexPlan {
  /** Only what differs, in a safe order: the archives, then the index. */
  writes: { path: string; bytes: Bytes; before?: Bytes }[];
  /** Archives that init packed and nothing lists any more. They go last. */
  removals: string[];
  remarks: Remark[];
  /** Each SKILL.md and archive that the index stands for. */
  covered: Set<string>;
  /** The archives that init packs or packed, stale ones too. */
  made: Set<string>;
  /** The index as it will be. */
  indexes: { path: string; bytes: Bytes }[];
}

export interface Found {
  artifacts: SiteArtifact[];
  remarks: Remark[];
}

/** Compares the listings of an index with the folder's skills. */
export class IndexPlanner {
  readonly #changes: IndexChanges = { changed: new Map(), added: [] };
  readonly #skillsByName = new Map<unknown, SiteArtifact[]>();
  readonly #skillAt = new Map<string | undefined, SiteArtifact>();
  readonly #brokenFiles: Set<string>;
  readonly #offers: Offers;
  #brokenNames?: Promise<Set<unknown>>;
  #unlistedNames?: Promise<Map<unknown, unknown>>;

  constructor(
    private readonly site: SiteFolder,
    found: Found,
    private readonly stored: StoredIndex,
    private readonly isExcluded: Exclusion,
    private readonly plan: SkillsIndexPlan,
  ) {
    for (const skill of found.artifacts.filter((each) => isSkill(each) && !isPackedArchive(each.file))) {
      if (!this.#skillsByName.has(skill.facts.name)) this.#skillsByName.set(skill.facts.name, []);
      this.#skillsByName.get(skill.facts.name)!.push(skill);
      this.#skillAt.set(skill.file, skill);
    }
    this.#brokenFiles = new Set(found.remarks.filter(({ kind }) => kind === "broken").map(({ subject }) => subject));
    this.#offers = new Offers(site, isExcluded, plan.remarks);
  }

  async changes(formerBase?: URL): Promise<IndexChanges> {
    const listedNames = new Set<unknown>();
    for (const [position, written] of this.stored.skills.entries()) {
      if (!isObject(written)) continue;
      const stated = this.#followSite(position, written, formerBase);
      const file = fileOfListing(this.site, stated);
      // A skill that was renamed in place is still the one that its listing means.
      const name = this.#skillAt.get(file)?.facts.name ?? await this.#nameAfterMove(stated, file);
      if (file && isFromFolder(file) && !listedNames.has(name)) await this.#follow(position, stated, file, name);
      else await this.#keep(position, stated, file);
      if (this.#changes.changed.get(position) !== null) listedNames.add(name);
    }
    for (const [name, namesakes] of this.#skillsByName) {
      const listing = listedNames.has(name) ? undefined : await this.#listingOf(namesakes);
      if (!listing) continue;
      this.#changes.added.push(listing);
      this.#say("added", listing, listing.type === "archive" ? `as the archive ${listing.url}` : `as ${listing.url}`);
    }
    return this.#changes;
  }

  /** The listing with its address on the moved site, if it stands for something of the folder. */
  #followSite(position: number, stated: JsonObject, formerBase?: URL): JsonObject {
    const url = listedUrlAfterMove(this.site, stated, formerBase);
    const file = url && fileOfListing(this.site, { url });
    if (!file || !(isFromFolder(file) || this.#isPublished(file))) return stated;
    this.#change(position, stated, { url });
    return { ...stated, url };
  }

  /** A skill that was renamed along with its folder is known by its description. */
  async #nameAfterMove(stated: JsonObject, file: string | undefined): Promise<unknown> {
    if (!file || !isFromFolder(file) || this.#skillsByName.has(stated.name)) return stated.name;
    const isStillThere = !isPackedArchive(file) && statIfThere(file);
    if (isStillThere || await this.#isBrokenName(stated.name)) return stated.name;
    const names = await (this.#unlistedNames ??= this.#unlistedNamesByMark());
    const mark = await markOfListing(stated);
    const name = names.get(mark) ?? stated.name;
    names.delete(mark);
    return name;
  }

  /** A description that several skills share tells none of them. */
  async #unlistedNamesByMark(): Promise<Map<unknown, unknown>> {
    const taken = new Set(this.stored.skills.flatMap((listing) => [
      member(listing, "name"),
      this.#skillAt.get(fileOfListing(this.site, listing))?.facts.name,
    ]));
    const names = new Map<unknown, unknown>();
    for (const [name, [{ facts }]] of this.#skillsByName) {
      if (taken.has(name)) continue;
      const mark = await markOf(facts.description?.trim() ?? "");
      names.set(mark, names.has(mark) ? undefined : name);
    }
    return names;
  }

  async #isBrokenName(name: unknown): Promise<boolean> {
    return (await (this.#brokenNames ??= namesIn(this.#brokenFiles))).has(name);
  }

  /** For a listing that is made from a skill's folder. While the skill is broken, its last good listing stays. */
  async #follow(position: number, stated: JsonObject, file: string, name: unknown): Promise<void> {
    const namesakes = this.#skillsByName.get(name);
    const isBroken = (this.#brokenFiles.has(file) && !isPackedArchive(file)) ||
      (!namesakes?.some(isSkillFile) && await this.#isBrokenName(name));
    if (namesakes && !isBroken) {
      const listing = await this.#listingOf(namesakes, stated);
      if (listing) this.#change(position, stated, listing);
      else this.plan.covered.add(file);
    } else if (isBroken) this.plan.covered.add(file);
    else if (!isPackedArchive(file) && this.#isPublished(file)) await this.#keep(position, stated, file);
    else {
      this.#changes.changed.set(position, null);
      const isLeftOut = !isPackedArchive(file) && statIfThere(file)?.isFile;
      const why = isLeftOut ? `${file} is excluded, or lies outside the folder` : "the folder no longer has that skill";
      this.#say("removed", stated, why);
    }
  }

  /** For a listing of another site's skill, or of a file that the owner made. Only its digest follows the file. */
  async #keep(position: number, stated: JsonObject, file: string | undefined): Promise<void> {
    for (const { file: subject } of this.#skillsByName.get(stated.name) ?? []) {
      const text = `the skill index already lists ${quote(String(stated.name))} at ${quote(String(stated.url))}`;
      if (subject !== file) this.plan.remarks.push({ kind: "skipped", subject, text });
    }
    if (!file) return;
    this.plan.covered.add(file);
    if (!this.#isPublished(file)) {
      return this.#say("gone", stated, `${file} is missing or excluded; publish it, or remove the listing`);
    }
    const bytes = await attempt(readFoundFile(file));
    if (bytes instanceof IoFailure) return this.#say("broken", stated, bytes.message);
    const digest = await digestOf(bytes);
    if (digest === stated.digest) return;
    const { error } = await listingFaults({ ...stated, digest }, file, bytes);
    if (error) this.#say("broken", stated, `its digest was not renewed: ${error}`);
    else this.#change(position, stated, { digest });
  }

  /** Also plans the archive that the listing needs. Undefined, with a remark, when the skill cannot be listed. */
  async #listingOf(namesakes: SiteArtifact[], stated?: JsonObject): Promise<JsonObject | undefined> {
    const statedFile = fileOfListing(this.site, stated);
    const offer = await this.#offers.choose(namesakes, ({ file, source }) => [file, source.file].includes(statedFile!));
    if (!offer) return undefined;
    const { source, file, bytes, digest } = offer;
    const listing = await listingFor(this.site, offer, stated);
    const { error, warning } = digest === stated?.digest ? {} : await listingFaults(listing, file, bytes);
    const fault = this.#obstacleTo(offer) ?? error;
    if (fault) return void this.#offers.refuse(source, fault);
    if (warning) this.#say("to do", listing, `a check will warn: ${warning}`);

    if (file !== source.file && !this.plan.made.has(file)) {
      this.plan.writes.push({ path: file, bytes });
      this.plan.made.add(file);
      if (file === statedFile) this.#say("updated", listing, `its archive ${file} is packed again`);
    }
    this.plan.covered.add(file).add(source.file);
    if (wordsOf(listing.description) !== wordsOf(source.facts.description)) {
      this.#say(
        "to do",
        listing,
        `its description differs from the one in ${source.file}; delete it to have that copied`,
      );
    }
    return listing;
  }

  #obstacleTo({ file, source }: Offer): string | undefined {
    const isTaken = file !== source.file && !this.plan.made.has(file) && (statIfThere(file) || linkTarget(file));
    return isTaken ? `${file} is not the archive that was packed under that name; delete or rename it` : undefined;
  }

  #change(position: number, stated: JsonObject, listing: JsonObject): void {
    const differing = Object.entries(listing).filter(([key, value]) => member(stated, key) !== value);
    if (differing.length === 0) return;
    this.#changes.changed.set(position, { ...this.#changes.changed.get(position), ...Object.fromEntries(differing) });
    this.#say("updated", stated, `new ${listed(differing.map(([key]) => key).filter((key) => !key.startsWith("x-")))}`);
  }

  #isPublished(file: string): boolean {
    return statIfThere(file)?.isFile === true && this.site.contains(file) && !this.isExcluded(file, false);
  }

  #say(kind: Remark["kind"], { name }: JsonObject, text: string): void {
    this.plan.remarks.push({ kind, subject: `${quote(String(name))} in the skill index`, text });
  }
}

/** Whether a listing of this file is made from a skill's folder. */
function isFromFolder(file: string): boolean {
  return isPackedArchive(file) || SKILL_FILE.test(file);
}

/** The names that broken skills may have, since their front matter cannot be trusted to parse. */
async function namesIn(brokenFiles: Set<string>): Promise<Set<unknown>> {
  const names = new Set<unknown>();
  for (const file of brokenFiles) {
    if (statIfThere(file)?.isDirectory) names.add(folderNameOf(`${file}/`));
    if (!SKILL_FILE.test(file)) continue;
    names.add(folderNameOf(file));
    const bytes = await attempt(readFoundFile(file));
    if (!(bytes instanceof IoFailure)) names.add(/^name:\W*([\w-]+)/m.exec(lossyText(bytes))?.[1]);
  }
  return names;
}

function wordsOf(text: unknown): string {
  return String(text).trim().replace(/\s+/g, " ");
}
