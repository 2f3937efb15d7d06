import type { JsonObject } from "../../document/json/value.ts";
import { Recorder } from "../../engine/recorder.ts";
import type { Observations } from "../../engine/result.ts";
import { attempt, IoFailure } from "../../io/failure.ts";
import { readInput } from "../../io/files.ts";
import { quote } from "../../text/phrases.ts";
import { problemAt } from "../manifest/catalog.ts";
import { checkManifest, extentOf } from "../manifest/check_manifest.ts";
import { unique, versionClashes } from "../manifest/checks/identifier_unique.ts";
import { manifestReadable } from "../manifest/checks/text.ts";
import { MANIFEST_RULES } from "../manifest/rules.ts";
import type { Entry } from "./entry.ts";

export interface Loaded {
  entries: Entry[];
  /** The members other than `entries`. */
  root: JsonObject;
  /** A sentence for each root member that cannot be kept. */
  leftOut: string[];
  /** The check of each file that cannot be served. */
  refused: Observations[];
}

/** Reads the manifests that the mock is to serve, through the same checks as `ard-check manifest`. */
export async function loadManifests(paths: readonly string[]): Promise<Loaded> {
  const refused: Observations[] = [];
  const roots = new Map<string, JsonObject>();
  let entries: Entry[] = [];
  for (const name of new Set(paths)) {
    const recorder = new Recorder(name, MANIFEST_RULES);
    const bytes = await attempt(readInput(name));
    if (bytes instanceof IoFailure) {
      recorder.report(manifestReadable, { message: bytes.message });
      refused.push(recorder.observations());
      continue;
    }
    const manifest = await checkManifest({ name, bytes }, recorder);
    recorder.extent = extentOf([manifest]);
    const [list] = manifest.lists;
    const together = recorder.hasError ? entries : entries.concat([...list.entries] as Entry[]);
    if (entries.length > 0) {
      manifest.report(
        clashesIn(together).map((index) => {
          const message = `${quote(together[index].identifier)} is also in an earlier --manifest`;
          const fault = { path: ["identifier"], message, cause: "repeated", fix: "keep the entry in one of the files" };
          return problemAt(list, index - entries.length, unique, fault);
        }),
      );
    }
    if (recorder.hasError) {
      refused.push(recorder.observations());
      continue;
    }
    entries = together;
    roots.set(name, manifest.root as JsonObject);
  }
  return { entries, ...mergedRoots(roots), refused };
}

function mergedRoots(roots: ReadonlyMap<string, JsonObject>): Pick<Loaded, "root" | "leftOut"> {
  const members = new Map<string, unknown>();
  const leftOut: string[] = [];
  for (const [name, { entries: _, ...root }] of roots) {
    for (const [key, value] of Object.entries(root)) {
      if (key === "signature" && roots.size > 1) {
        leftOut.push(`${name}: "signature" is not served, since it does not cover the other files`);
      } else if (!members.has(key)) {
        members.set(key, value);
      } else if (JSON.stringify(members.get(key)) !== JSON.stringify(value)) {
        leftOut.push(`${name}: ${quote(key)} is not served, since an earlier --manifest gives it another value`);
      }
    }
  }
  return { root: Object.fromEntries(members), leftOut };
}

function clashesIn(entries: readonly Entry[]): number[] {
  const sharing = Map.groupBy(entries.keys(), (index) => entries[index].identifier);
  return [...sharing.values()].flatMap((indexes) => versionClashes(indexes, entries).map(([index]) => index));
}
