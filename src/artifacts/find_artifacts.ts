import { pathToFileURL } from "node:url";
import { isObject, member } from "../document/json/value.ts";
import { attempt, IoFailure } from "../io/failure.ts";
import { type FoundFile, isFolder, type Listing, mayHold, readInput, statIfThere } from "../io/files.ts";
import { lossyText } from "../io/streams.ts";
import { LIMITS } from "../limits.ts";
import { isClutter, isMainFile, pathOf, VENDOR_MANIFEST } from "./archive/layout.ts";
import { recognise } from "./check_artifact.ts";
import { namesInLargeArchive, outlineOfJson, readOpening } from "./clues.ts";
import type { Artifact, ArtifactSource } from "./format.ts";
import { formatBy } from "./known_formats.ts";
import { isTar, parseArtifact } from "./read_artifact.ts";

const POSSIBLE_NAME = /\.(json|zip|tgz|tar|tar\.gz|skill)$|(^|[/\\])skill\.md$/i;

const PLUGIN_PART = /(?<=^|\/)(plugin\.json|mcp\.json|skills\/[^/]+\/SKILL\.md)$/;
const CARD_MEMBER = /^(name|description|version|url|provider|capabilities|skills|protocolVersion|authentication)$/;
const SERVER_MEMBER = /^(\$schema|name|title|description|version|repository|websiteUrl|packages|remotes)$/;

/** A file that may be an artifact, but cannot be told from another tool's. It is named, and not checked. */
export interface Doubt {
  reason: string;
}

export async function readArtifactFile(
  path: string,
  type?: string,
  listing?: Listing,
): Promise<ArtifactSource | IoFailure> {
  const bytes = await attempt(readInput(path, LIMITS.replyBytes));
  if (bytes instanceof IoFailure) return bytes;
  return { name: path, bytes, url: pathToFileURL(path), type, listing, isInPlugin: await isInPlugin(path, listing) };
}

/** Whether a file in a folder is meant as a card, skill, index or plugin, by its name, its place or its content. */
export async function isArtifactFile({ path, name, listing }: FoundFile): Promise<boolean | Doubt> {
  if (isClutter(path.replace(/^.*\/(?=__MACOSX\/)/, ""))) return false;
  if (isMarked(path, name) || await isInPlugin(path, listing)) return true;
  if (!POSSIBLE_NAME.test(name)) return false;
  const info = statIfThere(path);
  if (!info?.isFile) return !info?.isDirectory && (hasSharedName(name) || /^skill\.md$/i.test(name));
  const isLarge = info.size > LIMITS.replyBytes;
  const bytes = await attempt(isLarge ? readOpening(path) : readInput(path));
  if (bytes instanceof IoFailure) return hasSharedName(name) || { reason: bytes.message };
  const { artifact } = await parseArtifact({ name: path, bytes });
  if (/\.md$/i.test(name)) return isSkillText(artifact);
  if (/\.json$/i.test(name)) return isArtifactJson(artifact, name);
  if (/\.tar$/i.test(name) && !isTar(artifact.bytes)) return false;
  return isArtifactArchive(artifact, name, isLarge);
}

/** Whether a file at this path could be an artifact, going by the path alone. */
export function hasArtifactName(path: string): boolean {
  return formatBy("ownName", path.replace(/^.*[/\\]/, "")) !== undefined || POSSIBLE_NAME.test(path);
}

/** A walk does not enter a link to a folder. That is worth saying where it plainly holds artifacts not met elsewhere. */
export function doubtAboutLink({ path, name, isRegular }: FoundFile, walked: string): Doubt | undefined {
  if (isRegular || !isFolder(path)) return undefined;
  const holdsArtifacts = /^(\.well-known|(agent-)?skills)$/.test(name) ||
    ["SKILL.md", "agent-card.json", "skills", ".well-known", ".claude-plugin"].some((part) =>
      statIfThere(`${path}/${part}`)
    );
  if (!holdsArtifacts) return undefined;
  const [target, root] = [path, walked].map((each) => pathToFileURL(`${Deno.realPathSync(each)}/`).href);
  if (!target.startsWith(root)) return { reason: "a link to a folder is not entered; name it to have it checked" };
}

function isMarked(path: string, name: string): boolean {
  const isNamedSo = [name, name.toLowerCase()].some((each) => formatBy("ownName", each));
  const isVendors = name === "plugin.json" && VENDOR_MANIFEST.test(pathToFileURL(path).href.replace(/^.*\/(?=\.)/, ""));
  return isNamedSo || isVendors || formatBy("ownPlace", path) !== undefined;
}

function hasSharedName(name: string): boolean {
  return formatBy("sharedName", name) !== undefined;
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
  if (Array.isArray(json)) {
    if (!(await recognise({ ...readable, name: "", json: json[0] })).surely) return false;
    const isMeantAsOne = json.length === 1 && /(card|agent|server)\.json$/i.test(name);
    return isMeantAsOne || { reason: "it is a list of artifacts, and each needs a file of its own to be checked" };
  }
  const skills = member(json, "skills");
  if (name === "index.json" && Array.isArray(skills) && !skills.some(isObject)) {
    // Outside .well-known, a list of words is anyone's.
    if (/agentskills\.io/.test(String(member(json, "$schema")))) return true;
    return isBroken && { reason: "it is not JSON, and may be a skill index" };
  }
  if ((await recognise(readable)).surely) return true;
  if (name === "server.json") return isBroken && hasMostly(json, (key) => SERVER_MEMBER.test(key));
  if (!/(^|\.)agent\.json$/i.test(name) || !isObject(json)) return false;
  // Without its name, which alone would make it a card.
  if ((await recognise({ ...readable, name: "" })).perhaps?.word === "agent") return true;
  return isBroken && hasMostly(json, (key) => CARD_MEMBER.test(key));
}

/** Also true where no member is legible, since nothing then speaks for another tool. */
function hasMostly(json: unknown, isOurs: (key: string) => boolean): boolean {
  const keys = isObject(json) ? Object.keys(json) : [];
  return keys.length === 0 || keys.filter(isOurs).length > keys.length / 2;
}

/** For an archive whose only sign of being ours is a plugin.json. */
async function holdsForeignManifest(artifact: Artifact): Promise<boolean> {
  const { members } = await (await import("./archive/open_archive.ts")).contentsOf(artifact);
  const { MANIFEST_MEMBERS } = await import("./plugins/schemas.ts");
  const manifests = members.filter(({ name }) => isMainFile(name));
  return manifests.length > 0 && manifests.every(({ bytes }) => {
    const json = bytes && outlineOfJson(bytes);
    return !/agent-plugins/.test(String(json?.$schema)) && !hasMostly(json, (key) => MANIFEST_MEMBERS.includes(key));
  });
}

async function isArtifactArchive(artifact: Artifact, name: string, isLarge: boolean): Promise<boolean | Doubt> {
  if (artifact.shape !== "zip" && artifact.shape !== "gzip" && !isTar(artifact.bytes)) {
    return hasSharedName(name) || (!isLarge && { reason: "it is named like an archive, but is none" });
  }
  const { names, isBroken } = isLarge && !isTar(artifact.bytes)
    ? await namesInLargeArchive(artifact)
    : await (await import("./archive/glance.ts")).namesIn(artifact);
  // At the root or one folder down, whatever lies beside it: a stray member must not hide the archive.
  const nearRoot = names.filter(isMainFile).map(pathOf).flatMap((path) => [path, path.replace(/^[^/]*\//, "")]);
  const hasOnlyManifest = nearRoot.length > 0 &&
    nearRoot.every((path) => /(^|\/)plugin\.json$/.test(path) && !VENDOR_MANIFEST.test(path));
  if (hasOnlyManifest && !isLarge && await holdsForeignManifest(artifact)) return false;
  if (nearRoot.some((path) => /^(skill\.md|plugin\.json)$/i.test(path) || VENDOR_MANIFEST.test(path))) return true;
  if (hasSharedName(name)) return isBroken || nearRoot.length > 0;
  return isBroken && !isTar(artifact.bytes) &&
    { reason: "the archive is cut or damaged, so it may be a skill or a plugin" };
}

/** Other tools have a plugin.json too, so one that cannot be recognised counts only beside a plugin's other parts. */
async function isInPlugin(path: string, listing?: Listing): Promise<boolean> {
  if (!PLUGIN_PART.test(path)) return false;
  if (!mayHold(path.endsWith(".md") ? listing?.parent?.parent : listing, "plugin.json")) return false;
  const folder = path.replace(PLUGIN_PART, "");
  const name = `${folder}plugin.json`;
  if (/\.[\w-]+\/$/.test(folder) || !(path === name || statIfThere(name))) return false;
  if (["skills", "mcp.json"].some((part) => statIfThere(folder + part))) return true;
  const bytes = statIfThere(name)?.isFile ? await attempt(readInput(name, LIMITS.replyBytes)) : undefined;
  if (!(bytes instanceof Uint8Array)) return false;
  return (await recognise((await parseArtifact({ name, bytes })).artifact)).surely !== undefined;
}
