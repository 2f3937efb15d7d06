import { attempt, IoFailure } from "../io/failure.ts";
import { readInput, statIfThere } from "../io/files.ts";
import type { SiteFolder } from "../io/site_folder.ts";
import { LIMITS } from "../limits.ts";
import type { Fetched } from "./fetcher.ts";

export async function fetchDataUri(uri: string): Promise<Fetched> {
  try {
    const bytes = new Uint8Array(await (await fetch(uri)).arrayBuffer());
    return { state: "found", source: { name: "a data: URI", bytes } };
  } catch {
    return { state: "missing", reason: "the data: URI cannot be decoded" };
  }
}

export async function fetchFromFolder(url: URL, folder: SiteFolder): Promise<Fetched> {
  const name = folder.fileAt(url);
  if (!statIfThere(name)?.isFile) return { state: "missing", reason: `the folder lacks ${folder.pathOf(url)}` };
  if (!folder.contains(name)) {
    return { state: "unknown", reason: `${folder.pathOf(url)} is a link that leaves the folder` };
  }
  const bytes = await attempt(readInput(name, LIMITS.replyBytes));
  if (bytes instanceof IoFailure) return { state: "unknown", reason: bytes.message };
  return { state: "found", source: { name, bytes, url } };
}
