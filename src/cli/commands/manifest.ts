import type { Revision } from "../../ard/model/revision.ts";
import { fixFile, type RepairOptions } from "../../ard/walk/fix.ts";
import { assessFile, assessUrl, unreadable } from "../../ard/walk/manifest_target.ts";
import { IoFailure } from "../../io/failure.ts";
import { fileIdentity, type FoundFile, isFolder, specialFileFailure, statIfThere, STDIN } from "../../io/files.ts";
import { HttpClient } from "../../io/http/client.ts";
import { looksLikeUrl } from "../../io/http/url.ts";
import { ardSpec, baseUrlOf, walkOptions } from "../options/ard_options.ts";
import { type NamedJob, runChecks } from "../checking/run_checks.ts";
import { EXIT, type Invocation, UsageError } from "../usage/command.ts";
import { filesToCheck } from "../input/folder_walk.ts";
import { parseAddress } from "../options/http_settings.ts";
import { onlyRules, rulesNamedBy } from "../options/named_rules.ts";
import type { ManifestFile } from "../output/print_diffs.ts";
import { complain } from "../output/terminal.ts";
import { readTargets } from "../input/user_files.ts";

const MANIFEST_NAMES = ["ard.json", "ai-catalog.json"];
const isManifestName = (name: string): boolean => MANIFEST_NAMES.includes(name.toLowerCase());
// --diff prints no report and writes no file.
const NOT_WITH_DIFF = ["fix", "format", "output", "record", "update-baseline"];

export async function run(invocation: Invocation): Promise<number> {
  if (invocation.has("diff")) return showDiffs(invocation);
  const shouldFix = invocation.has("fix");
  if (invocation.has("suggested") && !shouldFix) throw new UsageError("--suggested needs --fix or --diff.");
  const baseUrl = baseUrlOf(invocation);
  let couldNotWrite = false;
  function onUnwritable(failure: IoFailure): void {
    complain(failure.kind === "unwritable" ? `${failure.message}; it is unchanged` : failure.message);
    couldNotWrite = true;
  }

  const fileJob = (path: string): NamedJob => [path, async (http, now) => {
    const siteFolder = baseUrl && path !== STDIN ? siteFolderOf(path) : undefined;
    const options = { ...await walkOptions(invocation, new HttpClient(http), now), baseUrl, siteFolder };
    if (!shouldFix) return assessFile(path, options);
    return fixFile(path, { ...options, ...await repairOptions(invocation) }, onUnwritable);
  }];
  const code = await runChecks(invocation, ardSpec(invocation), async (target) => {
    if (target !== STDIN && isFolder(target)) {
      return (await manifestsBelow(target, invocation)).map(({ path, failure }): NamedJob =>
        failure ? [path, () => Promise.resolve(unreadable(path, failure))] : fileJob(path)
      );
    }
    if (shouldFix && (looksLikeUrl(target) || target === STDIN || statIfThere(target)?.isFile === false)) {
      throw new UsageError("--fix rewrites local files, so it takes no URL, pipe or standard input.");
    }
    if (!looksLikeUrl(target)) return [fileJob(target)];
    const url = parseAddress(target);
    return [[target, async (http, now) => {
      const client = new HttpClient(http, url);
      return assessUrl(url, client, await walkOptions(invocation, client, now));
    }]];
  });
  return couldNotWrite ? EXIT.usage : code;
}

async function repairOptions(invocation: Invocation): Promise<RepairOptions> {
  return {
    revision: invocation.one("spec") as Revision | undefined,
    includesSuggested: invocation.has("suggested"),
    ignored: await rulesNamedBy("ignore", invocation),
    only: await onlyRules(invocation),
  };
}

async function showDiffs(invocation: Invocation): Promise<number> {
  const conflicting = NOT_WITH_DIFF.find((flag) => invocation.has(flag));
  if (conflicting) throw new UsageError(`--diff only prints a patch, so it cannot be used with --${conflicting}.`);
  const listPath = invocation.one("targets");
  const operands = invocation.expectOperands(listPath === undefined ? 1 : 0, Infinity);
  const files: ManifestFile[][] = [];
  for (const path of listPath === undefined ? operands : [...operands, ...(await readTargets(listPath)).targets]) {
    if (path !== STDIN && isFolder(path)) files.push(await manifestsBelow(path, invocation));
    else if (looksLikeUrl(path)) throw new UsageError("--diff takes files, folders or standard input, and no URL.");
    else files.push([{ path }]);
  }
  const { printDiffs } = await import("../output/print_diffs.ts");
  return printDiffs(files.flat(), await repairOptions(invocation));
}

/** The folder that holds a manifest's .well-known, or else its own. */
function siteFolderOf(path: string): string {
  const folder = path.replace(/[^/\\]*$/, "") || "./";
  return /[/\\]\.well-known$/.test(statIfThere(folder) ? Deno.realPathSync(folder) : "")
    ? folder.replace(/\.well-known[/\\]$|$/, (found) => found ? "" : "../") || "."
    : folder;
}

async function manifestsBelow(folder: string, invocation: Invocation): Promise<ManifestFile[]> {
  const files = await filesToCheck(folder, invocation, isManifestName);
  const found = files.filter(({ name, failure }) => failure || isManifestName(name));
  const manifests = [...found, ...manifestsBehindLinks(files, found)]
    .map(({ path, failure }) => ({ path, failure: failure ?? specialFileFailure(path) }));
  if (manifests.length > 0) return manifests;
  const failure = new IoFailure("missing", `there is no ${MANIFEST_NAMES.join(" or ")} below ${folder}`);
  return [{ path: folder, failure }];
}

/** A walk enters no link, but a .well-known that is one still holds the site's manifest. */
function manifestsBehindLinks(files: FoundFile[], found: FoundFile[]): FoundFile[] {
  const links = files.filter(({ name }) => name === ".well-known");
  return links.flatMap((link) => MANIFEST_NAMES.map((name) => ({ name, path: `${link.path}/${name}` })))
    .filter(({ path }) => statIfThere(path) && !found.some((other) => fileIdentity(other.path) === fileIdentity(path)));
}
