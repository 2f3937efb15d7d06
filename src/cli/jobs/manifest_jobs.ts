import { assessDownload } from "../../ard/walk/download.ts";
import { assessFile, manifestDownload, unreadable } from "../../ard/walk/manifest_target.ts";
import type { WalkOptions } from "../../ard/walk/walk_options.ts";
import { STDIN } from "../../io/files.ts";
import { HttpClient } from "../../io/http/client.ts";
import type { NamedJob } from "../checking/run_checks.ts";
import { baseUrlOf, walkOptions } from "../options/ard_options.ts";
import { parseAddress } from "../options/http_settings.ts";
import type { ManifestFile } from "../output/print_diffs.ts";
import type { Invocation } from "../usage/command.ts";
import { ownFolder, siteAround } from "./manifest_files.ts";
import type { Fixer } from "./fixing.ts";

export function manifestFileJob(
  { path, failure }: ManifestFile,
  invocation: Invocation,
  fixer?: Fixer,
  extra?: WalkOptions,
): NamedJob {
  if (failure) return [path, () => Promise.resolve(unreadable(path, failure))];
  const baseUrl = baseUrlOf(invocation);
  return [path, async (http, now) => {
    const siteFolder = baseUrl && path !== STDIN ? siteAround(path) ?? ownFolder(path) : undefined;
    const options = { ...await walkOptions(invocation, new HttpClient(http), now), baseUrl, siteFolder, ...extra };
    return fixer ? fixer.fixManifest(path, options) : assessFile(path, options);
  }];
}

export function manifestUrlJob(address: string, invocation: Invocation, extra?: WalkOptions): NamedJob {
  const url = parseAddress(address);
  return [address, async (http, now) => {
    const client = new HttpClient(http, url);
    const options = { ...await walkOptions(invocation, client, now), ...extra };
    return assessDownload(url, client, manifestDownload(options));
  }];
}
