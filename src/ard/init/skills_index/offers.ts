import { KNOWN_FORMATS } from "../../../artifacts/known_formats.ts";
import { digestOf } from "../../../io/digest.ts";
import { attempt, IoFailure } from "../../../io/failure.ts";
import { folderOf, inFolder, readFoundFile } from "../../../io/files.ts";
import type { SiteFolder } from "../../../io/site_folder.ts";
import type { Bytes } from "../../../io/streams.ts";
import { LIMITS, sizeInWords } from "../../../limits.ts";
import { listed, quote } from "../../../text/phrases.ts";
import type { Remark } from "../remark.ts";
import type { SiteArtifact } from "../site_artifacts.ts";
import { archiveFileOf, indexFileOf } from "./places.ts";
import { type Exclusion, folderNameOf, SkillFolders } from "./skill_folder.ts";
import { zipSkill } from "./zip_skill.ts";

/** A skill as the index would list it. */
export interface Offer {
  source: SiteArtifact;
  type: "skill-md" | "archive";
  /** The source's file, or the archive that is packed from its folder. */
  file: string;
  bytes: Bytes;
  digest: string;
}

export function isSkillFile({ type }: SiteArtifact): boolean {
  return type === KNOWN_FORMATS.skillFile.types[0];
}

export function isSkill({ format }: SiteArtifact): boolean {
  return format.word === KNOWN_FORMATS.skillFile.word;
}

export class Offers {
  readonly #folders: SkillFolders;

  constructor(private readonly site: SiteFolder, isExcluded: Exclusion, private readonly remarks: Remark[]) {
    this.#folders = new SkillFolders(site, isExcluded);
  }

  /** The one offer for the skills that share a name. Undefined, with a remark, when there is none. */
  async choose(namesakes: SiteArtifact[], isListed: (offer: Offer) => boolean): Promise<Offer | undefined> {
    // An archive beside a skill's folder is a copy of it, and may be an old one.
    const sources = namesakes.some(isSkillFile) ? namesakes.filter(isSkillFile) : namesakes;
    const offers: Offer[] = [];
    for (const source of sources) {
      const offer = await attempt(this.#offerOf(source));
      if (offer instanceof IoFailure) return void this.refuse(source, offer.message);
      offers.push(offer);
    }
    const fullest = offers.find(({ type }) => type === "archive") ?? offers[0];
    const copies = offers.filter(({ digest }) => digest === fullest.digest || digest === fullest.source.digest);
    if (copies.length === offers.length) {
      return copies.find((each) => each.type === fullest.type && isListed(each)) ?? fullest;
    }

    const chosen = offers.find(isListed);
    for (const { source } of offers.filter((offer) => offer !== chosen)) {
      const others = listed(sources.filter((each) => each !== source).slice(0, 3).map(({ file }) => file));
      const name = quote(source.facts.name!);
      this.refuse(source, `a different skill, ${others}, is named ${name} too; rename one, or add it to "exclude"`);
    }
    return chosen;
  }

  refuse({ file }: SiteArtifact, why: string): void {
    this.remarks.push({ kind: "broken", subject: file, text: `the skill index cannot take it: ${why}` });
  }

  async #offerOf(source: SiteArtifact): Promise<Offer> {
    const { file, digest } = source;
    if (!isSkillFile(source)) return { source, type: "archive", file, digest, bytes: await readFoundFile(file) };
    if (!this.#hasOwnFolder(source)) {
      const text = `the index lists it alone; to have other files packed, move it to ${source.facts.name}/SKILL.md`;
      this.remarks.push({
        kind: "skipped",
        subject: folderOf(file),
        text: `it is not the folder of ${file}, so ${text}`,
      });
      return { source, type: "skill-md", file, digest, bytes: await readFoundFile(file) };
    }
    const members = await this.#folders.read(file, this.remarks);
    if (members.size === 1) return { source, type: "skill-md", file, digest, bytes: members.get("SKILL.md")!.bytes };

    for (const path of [...members.keys()].filter((each) => each.endsWith("/SKILL.md"))) {
      const text = `it lies inside the skill ${file}, whose archive holds it too; move it out if that is not meant`;
      this.remarks.push({ kind: "to do", subject: folderOf(file) + path, text });
    }
    const bytes = zipSkill(members);
    if (bytes.length > LIMITS.replyBytes) {
      const limit = sizeInWords(LIMITS.replyBytes);
      throw new IoFailure(
        "too-large",
        `its archive is past the ${limit} that can be checked; "exclude" its large files`,
      );
    }
    const packed = await digestOf(bytes);
    return {
      source,
      type: "archive",
      file: archiveFileOf(this.site, source.facts.name!, packed),
      digest: packed,
      bytes,
    };
  }

  /** A skill at the site's root must not take the site with it, nor a docs/skill.md the documentation. */
  #hasOwnFolder({ file, facts }: SiteArtifact): boolean {
    const isAtRoot = !file.slice(inFolder(this.site.path, "").length).includes("/");
    if (isAtRoot || indexFileOf(this.site).startsWith(folderOf(file))) return false;
    return file.endsWith("/SKILL.md") || folderNameOf(file) === facts.name;
  }
}
