import { dirname, resolve } from "node:path";
import type { KnownFinding } from "../../engine/known_finding.ts";
import { statIfThere } from "../../io/files.ts";
import { looksLikeUrl } from "../../io/http/url.ts";
import { ALL_RULES } from "../options/all_rules.ts";
import type { FolderTargetNames } from "./target_names.ts";

const FILE_NAME = /(\.json|\.ya?ml|(^|\/)Agentfile[^/\s]*)$/;

/** Format 1 named no severity, and wrote paths as they were typed in a working folder that it did not name. */
export function fromFormat1(entries: KnownFinding[], targetNames: FolderTargetNames): KnownFinding[] {
  const workingFolder = likelyWorkingFolder(entries, targetNames.folder);
  function storedName(name: string): string {
    if (looksLikeUrl(name)) return name;
    const path = resolve(workingFolder, name);
    const isPath = statIfThere(path) !== undefined || (FILE_NAME.test(name) && !/\s/.test(name));
    return isPath ? targetNames.relativePath(path) : name;
  }
  return [...Map.groupBy(entries, ({ target }) => target)].flatMap(([typed, ofTarget]) => {
    const target = storedName(typed);
    const isFile = (!looksLikeUrl(typed) && FILE_NAME.test(typed)) || undefined;
    const lowered = loweredCopies(ofTarget);
    return ofTarget.map((entry) => ({
      ...entry,
      target,
      isFile,
      document: entry.document && storedName(entry.document),
      severity: lowered.has(entry.document) ? "warning" as const : undefined,
    }));
  });
}

/** The folder from which most of the targets exist: the current one, the baseline's own, or one above that. */
function likelyWorkingFolder(entries: KnownFinding[], baselineFolder: string): string {
  const paths = [...new Set(entries.map(({ target }) => target))].filter((target) => !looksLikeUrl(target));
  const folders = [Deno.cwd(), baselineFolder];
  for (let folder = baselineFolder; dirname(folder) !== folder;) folders.push(folder = dirname(folder));
  const found = folders.map((folder) => paths.filter((path) => statIfThere(resolve(folder, path))).length);
  return folders[found.indexOf(Math.max(...found))];
}

/** The faults of a predecessor copy beside an ard.json without errors were accepted as warnings. */
function loweredCopies(entries: KnownFinding[]): Set<string | undefined> {
  const errorRules = new Set(ALL_RULES.filter(({ severity }) => severity === "error").map(({ id }) => id));
  if (entries.some(({ rule, document }) => errorRules.has(rule) && document?.endsWith("/ard.json"))) return new Set();
  return new Set(entries.filter(({ rule }) => rule === "publisher-predecessor").map(({ document }) => document));
}
