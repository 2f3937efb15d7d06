import { dirname, relative, resolve } from "node:path";
import { withoutSlips } from "../../ard/model/identifier.ts";
import type { Kinship, TargetNames } from "../../engine/baseline.ts";
import { type KnownFinding, withoutLoopbackPort } from "../../engine/known_finding.ts";
import { statIfThere } from "../../io/files.ts";
import { looksLikeUrl, parseUrl } from "../../io/http/url.ts";

/** Links among its folders are resolved, so that every spelling of a path gives one name. */
function realPath(path: string): string {
  const absolute = resolve(path);
  const folder = statIfThere(absolute)?.isDirectory ? absolute : dirname(absolute);
  return statIfThere(folder) ? resolve(Deno.realPathSync(folder), relative(folder, absolute)) : absolute;
}

/** The names of targets in one baseline file. Its paths are relative to its own folder. */
export class FolderTargetNames implements TargetNames {
  readonly folder: string;
  readonly #storedNames = new Map<string, string>();
  readonly #portsInRun: Set<string | undefined>;

  constructor(baselinePath: string, targets: readonly string[]) {
    this.folder = realPath(dirname(baselinePath));
    this.#portsInRun = new Set(targets.map((target) => /:(\d+)(?:[/?]|$)/.exec(target)?.[1]));
  }

  relativePath(path: string): string {
    return relative(this.folder, realPath(path)).replaceAll("\\", "/") || ".";
  }

  storedName(name: string): string {
    let stored = this.#storedNames.get(name);
    if (stored === undefined) {
      stored = !looksLikeUrl(name) && statIfThere(name) ? this.relativePath(name) : name;
      this.#storedNames.set(name, stored);
    }
    return stored;
  }

  isFile(name: string): boolean {
    return !looksLikeUrl(name) && statIfThere(name)?.isFile === true;
  }

  repairedSubject(subject: string): string {
    return withoutSlips(subject);
  }

  kinship({ target: stored, severity }: KnownFinding, target: string, explainsTarget: boolean): Kinship {
    // Format 1 wrote a query as it was typed, and reports no longer do.
    const isFromFormat1 = severity === undefined;
    if (!isFromFormat1 && withoutLoopbackPort(stored) !== withoutLoopbackPort(target)) return "unrelated";
    if (stored === withoutLoopbackPort(stored)) return "moved";
    const url = parseUrl(stored)!;
    if (this.#portsInRun.has(url.port)) return "unrelated";
    // Only the findings tell a server that has moved from a second one.
    return explainsTarget ? "moved" : "twin";
  }
}
