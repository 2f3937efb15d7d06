import { dirname, join, relative, resolve } from "node:path";
import { hex } from "../io/digest.ts";
import { attempt, IoFailure } from "../io/failure.ts";
import { readInput, statIfThere } from "../io/files.ts";
import { type Bytes, lossyText } from "../io/streams.ts";

const USUAL_PLACES = ["ard.json", "ai-catalog.json", "index.json", "agent-skills/index.json", "skills/index.json"]
  .flatMap((name) => [name, `.well-known/${name}`]);

/** Where a manifest or index that lists one of these files may lie: in a folder above it, within its repository. */
export function usualHoldersOf(paths: string[]): string[] {
  const folders = new Set<string>();
  for (const path of paths) {
    for (let folder = dirname(resolve(path)); !folders.has(folder); folder = dirname(folder)) {
      folders.add(folder);
      if (statIfThere(join(folder, ".git"))) break;
    }
  }
  return [...folders].flatMap((folder) => USUAL_PLACES.map((place) => relative(".", join(folder, place))));
}

/**
 * The hex digits of each digest in these manifests and indexes, and the file that holds it. Going by the digits finds a
 * file however its address is written, with no base URL, and even where the manifest does not parse.
 */
export async function digestsHeldBy(paths: string[], drafts: ReadonlyMap<string, Bytes>): Promise<Map<string, string>> {
  const holders = new Map<string, string>();
  for (const path of new Set(paths)) {
    if (!statIfThere(path)?.isFile) continue;
    const bytes = drafts.get(Deno.realPathSync(path)) ?? await attempt(readInput(path));
    const text = bytes instanceof IoFailure ? "" : lossyText(bytes);
    if (!/"(entries|skills)"\s*:/.test(text)) continue;
    for (const [digits] of text.matchAll(/[0-9a-f]{64,128}/gi)) holders.set(digits.toLowerCase(), path);
  }
  return holders;
}

export async function holderOf(bytes: Bytes, holders: ReadonlyMap<string, string>): Promise<string | undefined> {
  for (const algorithm of holders.size > 0 ? ["SHA-256", "SHA-384", "SHA-512"] : []) {
    const holder = holders.get(hex(new Uint8Array(await crypto.subtle.digest(algorithm, bytes))));
    if (holder) return holder;
  }
}
