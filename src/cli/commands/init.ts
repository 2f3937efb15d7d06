import { type InitOptions, type InitResult, initSite } from "../../ard/init/init_site.ts";
import { type Remark, REMARK_KINDS } from "../../ard/init/remark.ts";
import { attempt, IoFailure } from "../../io/failure.ts";
import { filesBelow, inFolder, isFolder, SKIPPED_FOLDERS } from "../../io/files.ts";
import { SiteFolder } from "../../io/site_folder.ts";
import { count, quote } from "../../text/phrases.ts";
import { printable } from "../../text/printable.ts";
import { saveBaseUrl } from "../config/save_base_url.ts";
import { exclusionFilter } from "../input/exclusion.ts";
import { isOwnCopy } from "../input/own_copy.ts";
import { warningsAbout } from "../jobs/new_entry_warnings.ts";
import { baseUrlOf, siteAddress } from "../options/ard_options.ts";
import { EXIT, type Invocation, UsageError } from "../usage/command.ts";
import { stdout } from "../output/terminal.ts";

export async function run(invocation: Invocation): Promise<number> {
  const [folder = "."] = invocation.expectOperands(0, 1);
  const mode = modeOf(invocation);
  const baseUrl = baseUrlOf(invocation);
  if (!baseUrl) {
    throw new UsageError(
      'init needs --base-url, the address at which the folder will be served, or "baseUrl" in ard-check.json.',
    );
  }
  if (!isFolder(folder)) throw new UsageError(`${quote(folder)} is not a folder; name the one that you deploy.`);

  const site = new SiteFolder(folder, baseUrl);
  const isExcluded = await exclusionIn(folder, invocation);
  const files = filesBelow(folder, SKIPPED_FOLDERS, isExcluded);
  const saved = invocation.config?.baseUrl;
  const savedBase = saved ? new SiteFolder(folder, siteAddress(saved, "baseUrl")).base : undefined;
  const wantsSkillsIndex = invocation.has("skills-index");
  const result = await initSite(site, files, { mode, isExcluded, savedBase, wantsSkillsIndex });
  result.remarks = result.remarks.concat(await warningsAbout(result.writtenEntries ?? [], site, result.file));
  const isListed = result.outcome !== "nothing to list" && result.outcome !== "signed";
  if (isListed && mode !== "check" && !invocation.config?.flags.has("base-url")) {
    result.remarks.push(...await baseUrlRemarks(site, invocation, mode === "update" ? result.formerBase : undefined));
  }
  const lines = REMARK_KINDS.flatMap((kind) => result.remarks.filter((remark) => remark.kind === kind))
    .map(({ kind, subject, text }) => `${kind.padEnd(8)} ${subject}: ${text}`);
  if (lines.length > 0) lines.push("");
  const toAdd = result.entriesToAdd ? JSON.stringify(result.entriesToAdd, null, 2).split("\n").slice(1, -1) : [];
  stdout.write(`${[...lines, ...summaryOf(result, folder, mode), ...toAdd].map(printable).join("\n")}\n`);
  const hasFault = result.remarks.some(({ kind, isFault }) => isFault || ["broken", "gone", "signed"].includes(kind));
  const isOutOfDate = mode === "check" && result.changedFiles.length > 0;
  return hasFault || isOutOfDate || !isListed ? EXIT.fail : EXIT.pass;
}

function modeOf(invocation: Invocation): InitOptions["mode"] {
  if (invocation.has("check") && invocation.has("update")) {
    throw new UsageError("--check shows what --update would do; give one of the two.");
  }
  return invocation.has("check") ? "check" : invocation.has("update") ? "update" : "add";
}

/** What git ignores is included, since it may be what a build made. */
async function exclusionIn(folder: string, invocation: Invocation): Promise<InitOptions["isExcluded"]> {
  const excluded = await exclusionFilter(folder, invocation);
  const start = inFolder(folder, "").length;
  return (path, isFolder) =>
    (isFolder && isOwnCopy(path)) || excluded?.ignoredBy(path.slice(start), isFolder) !== undefined;
}

/** The site is written by now, so a configuration that cannot be written does not fail the run. */
async function baseUrlRemarks(site: SiteFolder, invocation: Invocation, formerBase?: URL): Promise<Remark[]> {
  const saved = await attempt(saveBaseUrl(site, invocation, formerBase));
  return saved instanceof IoFailure
    ? [{ kind: "to do", subject: "baseUrl", text: `it was not saved: ${saved.message}` }]
    : saved;
}

function summaryOf(
  { file, outcome, entryCount, remarks, changedFiles }: InitResult,
  folder: string,
  mode: InitOptions["mode"],
): string[] {
  if (mode === "check" && changedFiles.length > 0) {
    return [
      `Nothing was written. With --update in place of --check, ${count(changedFiles.length, "file")} would change.`,
    ];
  }
  const entries = count(entryCount, "entry", "entries");
  const summary = {
    "created": `Wrote ${file} with ${entries}.`,
    "updated": `Updated ${file}, which now has ${entries}.`,
    "unchanged": `Nothing to ${mode === "add" ? "add to" : "update in"} ${file}, which has ${entries}.`,
    "nothing to list": `Nothing was written: ${folder} has no card, skill or archive that can be listed.`,
    "signed": `Nothing was written: ${file} is signed. Add the entries below yourself, and sign it again.`,
  }[outcome];
  const hasBroken = remarks.some(({ kind, subject }) => kind === "broken" && subject !== file);
  const otherFiles = changedFiles.filter((each) => each !== file);
  const needsUpdate = mode === "add" && remarks.some(({ kind }) => kind === "gone");
  return [
    summary,
    ...otherFiles.length > 0 ? [`Wrote or removed ${count(otherFiles.length, "other file")}.`] : [],
    ...needsUpdate
      ? ['"ard-check init --update" follows files that have moved, and removes entries whose files are gone.']
      : [],
    ...hasBroken ? ['A broken file gets no new entry; "ard-check artifact" explains its faults.'] : [],
  ];
}
