import { pathToFileURL } from "node:url";
import { isObject } from "../document/json/value.ts";
import { attempt, IoFailure } from "../io/failure.ts";
import { type FoundFile, isFolder, readInput, statIfThere } from "../io/files.ts";
import { lossyText } from "../io/streams.ts";
import { LIMITS } from "../limits.ts";
import { isClutter, isMainFile, pathOf, VENDOR_MANIFEST } from "./archive/layout.ts";
import { recognise } from "./check_artifact.ts";
import { namesInLargeArchive, outlineOfJson, readOpening } from "./clues.ts";
import type { Artifact, ArtifactSource } from "./format.ts";
import { parseArtifact } from "./read_artifact.ts";

// A file with such a name or in such a place is meant as an artifact, however broken it is.
const ARTIFACT_NAME = /^SKILL\.md$|(^|[.-])(agent-card|server-card)(\.json)?$|\.skill$|skill.*\.(zip|tgz|tar\.gz)$/;
const ARTIFACT_PATH = /\.well-known\/(agent\.json|mcp\.json|(agent-)?skills\/(index\.json|.*\.(zip|tgz|tar\.gz)))$/i;
const SKILL_PLACE = /(^|\/)(agent-)?skills\/[^/]+\/skill\.md$/i;
// Other tools use these names too, so the content decides.
const SHARED_NAME = /^(agent|server)\.json$|plugin.*\.(zip|tgz|tar\.gz)$/i;
const POSSIBLE_NAME = /\.(json|zip|tgz|tar\.gz|skill)$|(^|[/\\])skill\.md$/i;

const PLUGIN_PART = /(?<=^|\/)(plugin\.json|mcp\.json|skills\/[^/]+\/SKILL\.md)$/;
const CARD_MEMBER = /^(name|description|version|url|provider|capabilities|skills|protocolVersion|authentication)$/;

/** A file that may be an artifact, but cannot be told from another tool's. It is named, and not checked. */
export interface Doubt {
  reason: string;
}

export async function readArtifactFile(path: string, type?: string): Promise<ArtifactSource | IoFailure> {
  const bytes = await attempt(readInput(path, LIMITS.replyBytes));
  if (bytes instanceof IoFailure) return bytes;
  return { name: path, bytes, url: pathToFileURL(path), type, isInPlugin: await isInPlugin(path) };
}

/** Whether a file in a folder is meant as a card, skill, index or plugin, by its name, its place or its content. */
export async function isArtifactFile({ path, name }: FoundFile): Promise<boolean | Doubt> {
  if (isClutter(path.replace(/^.*\/(?=__MACOSX\/)/, ""))) return false;
  if (isMarked(path, name) || await isInPlugin(path)) return true;
  if (!POSSIBLE_NAME.test(name)) return false;
  const info = statIfThere(path);
  if (!info?.isFile) return !info?.isDirectory && (SHARED_NAME.test(name) || /^skill\.md$/i.test(name));
  const isLarge = info.size > LIMITS.replyBytes;
  const bytes = await attempt(isLarge ? readOpening(path) : readInput(path));
  if (bytes instanceof IoFailure) return SHARED_NAME.test(name) || { reason: bytes.message };
  const { artifact } = await parseArtifact({ name: path, bytes });
  if (/\.md$/i.test(name)) return isSkillText(artifact);
  if (/\.json$/i.test(name)) return isArtifactJson(artifact, name);
  return isArtifactArchive(artifact, name, isLarge);
}

/** Whether a file at this path could be an artifact, going by the path alone. */
export function hasArtifactName(path: string): boolean {
  return ARTIFACT_NAME.test(path.replace(/^.*[/\\]/, "")) || POSSIBLE_NAME.test(path);
}

/** A walk does not enter a link to a folder. That is worth saying where it plainly holds artifacts not met elsewhere. */
export function doubtAboutLink({ path, name }: FoundFile, walked: string): Doubt | undefined {
  if (!isFolder(path)) return undefined;
  const holdsArtifacts = /^(\.well-known|(agent-)?skills)$/.test(name) ||
    ["SKILL.md", "agent-card.json", "skills", ".well-known", ".claude-plugin"].some((part) =>
      statIfThere(`${path}/${part}`)
    );
  if (!holdsArtifacts) return undefined;
  const [target, root] = [path, walked].map((each) => pathToFileURL(`${Deno.realPathSync(each)}/`).href);
  if (!target.startsWith(root)) return { reason: "a link to a folder is not entered; name it to have it checked" };
}

function isMarked(path: string, name: string): boolean {
  const isNamedSo = ARTIFACT_NAME.test(name) || ARTIFACT_NAME.test(name.toLowerCase());
  const isVendors = name === "plugin.json" && VENDOR_MANIFEST.test(pathToFileURL(path).href.replace(/^.*\/(?=\.)/, ""));
  return isNamedSo || isVendors || ARTIFACT_PATH.test(path) || SKILL_PLACE.test(path);
}

/** For a skill.md in another case, which may be a page of documentation. */
function isSkillText({ bytes }: Artifact): boolean | Doubt {
  const opening = lossyText(bytes.subarray(0, 4096)).replaceAll("\0", "");
  if (/^\W*---/.test(opening) && /^name:/m.test(opening)) return true;
  return !/^title:/m.test(opening) && { reason: 'it is named like a SKILL.md, but has no front matter with a "name"' };
}

async function isArtifactJson(artifact: Artifact, name: string): Promise<boolean | Doubt> {
  const isBroken = artifact.shape !== "json";
  const json = isBroken ? outlineOfJson(artifact.bytes) : artifact.json;
  const readable: Artifact = { ...artifact, shape: "json", json };
  if ((await recognise(readable)).surely) return true;
  if (name === "server.json") return isBroken;
  if (!/(^|\.)agent\.json$/i.test(name) || !isObject(json)) return false;
  // Without its name, which alone would make it a card.
  if ((await recognise({ ...readable, name: "" })).perhaps?.types[0]?.includes("a2a")) return true;
  const keys = Object.keys(json);
  const ofCard = keys.filter((key) => CARD_MEMBER.test(key));
  return isBroken && (keys.length === 0 || ofCard.length > keys.length / 2);
}

async function isArtifactArchive(artifact: Artifact, name: string, isLarge: boolean): Promise<boolean | Doubt> {
  if (artifact.shape !== "zip" && artifact.shape !== "gzip") {
    return SHARED_NAME.test(name) || (!isLarge && { reason: "it is named like an archive, but is none" });
  }
  const { names, isBroken } = isLarge
    ? await namesInLargeArchive(artifact)
    : await (await import("./archive/glance.ts")).namesIn(artifact);
  // At the root or one folder down, whatever lies beside it: a stray member must not hide the archive.
  const nearRoot = names.filter(isMainFile).map(pathOf).flatMap((path) => [path, path.replace(/^[^/]*\//, "")]);
  if (nearRoot.some((path) => /^(skill\.md|plugin\.json)$/i.test(path) || VENDOR_MANIFEST.test(path))) return true;
  if (SHARED_NAME.test(name)) return isBroken || nearRoot.length > 0;
  return isBroken && { reason: "the archive is cut or damaged, so it may be a skill or a plugin" };
}

/** Other tools have a plugin.json too, so one that cannot be recognised counts only beside a plugin's other parts. */
async function isInPlugin(path: string): Promise<boolean> {
  if (!PLUGIN_PART.test(path)) return false;
  const folder = path.replace(PLUGIN_PART, "");
  const name = `${folder}plugin.json`;
  if (/\.[\w-]+\/$/.test(folder) || !(path === name || statIfThere(name))) return false;
  if (["skills", "mcp.json"].some((part) => statIfThere(folder + part))) return true;
  const bytes = statIfThere(name)?.isFile ? await attempt(readInput(name, LIMITS.replyBytes)) : undefined;
  if (!(bytes instanceof Uint8Array)) return false;
  return (await recognise((await parseArtifact({ name, bytes })).artifact)).surely !== undefined;
}
