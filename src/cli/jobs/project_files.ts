import { outlineOfJson, readOpening } from "../../artifacts/clues.ts";
import { hasArtifactName } from "../../artifacts/find_artifacts.ts";
import { attempt, IoFailure } from "../../io/failure.ts";
import { type FoundFile, isFolder, statIfThere } from "../../io/files.ts";
import { type Bytes, lossyText } from "../../io/streams.ts";
import { filesToCheck } from "../input/folder_walk.ts";
import type { Invocation } from "../usage/command.ts";
import { isManifestName, manifestsAmong, ownFolder } from "./manifest_files.ts";

// The endings are those of a page or a program about Agentfiles, and of an editor's copy.
const AGENTFILE_NAME =
  /^Agentfile(\.(?!(md|mdx|txt|html|json|ya?ml|toml|lock|[jt]sx?|go|py|rs|bak|orig|swp)$)[\w-]+)?$|.\.Agentfile$/;

export interface ProjectFiles {
  manifests: FoundFile[];
  agentfiles: FoundFile[];
  /** Artifacts are among these. */
  others: FoundFile[];
}

export async function projectFilesBelow(folder: string, invocation: Invocation): Promise<ProjectFiles> {
  const files = await filesToCheck(folder, invocation, (name) => hasArtifactName(name) || AGENTFILE_NAME.test(name));
  const readable = files.filter(({ name, failure }) => !failure && !isManifestName(name));
  return {
    manifests: manifestsAmong(files),
    agentfiles: readable.filter(({ name, path }) => AGENTFILE_NAME.test(name) && !isFolder(path)),
    others: readable.filter(({ name }) => !AGENTFILE_NAME.test(name)),
  };
}

const MANIFEST_SIGNS = new Map([
  [
    "index.html",
    /<link\s[^<>]*\brel\s*=\s*["']?([\w-]+ )*(ard|ai-catalog)[\s"'>]|"identifier"\s*:\s*"urn:air:[^<]*<\/script/i,
  ],
  ["robots.txt", /^[ \t]*agentmap[ \t]*:/im],
]);

/** The folders whose home page or robots.txt shows the way to a manifest, or holds one. */
export async function advertisingFolders(files: FoundFile[]): Promise<string[]> {
  const folders = new Set<string>();
  for (const { name, path } of files) {
    const sign = MANIFEST_SIGNS.get(name);
    const opening = sign && statIfThere(path)?.isFile ? await attempt(readOpening(path)) : undefined;
    if (opening instanceof Uint8Array && sign!.test(lossyText(opening))) folders.add(ownFolder(path));
  }
  return [...folders];
}

export type FileKind = "manifest" | "agentrc" | "artifact";

/** For a file that the user named. Its name decides, or else its content. */
export async function kindOfFile(path: string): Promise<FileKind> {
  const name = path.replace(/^.*[/\\]/, "");
  if (isManifestName(name)) return "manifest";
  if (AGENTFILE_NAME.test(name) || /(^|\.)agentfile$|\.ya?ml$/i.test(name)) return "agentrc";
  const opening = statIfThere(path)?.isFile ? await attempt(readOpening(path)) : undefined;
  return opening && !(opening instanceof IoFailure) && isManifestText(opening) ? "manifest" : "artifact";
}

/** Also for a manifest that is broken, as long as its root can be made out. */
export function isManifestText(bytes: Bytes): boolean {
  const first = bytes.find((byte) => byte > 0x20 && byte < 0x7f);
  return first === "{".charCodeAt(0) && ["entries", "specVersion"].some((key) => key in outlineOfJson(bytes));
}
