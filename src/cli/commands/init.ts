import { type InitResult, initSite } from "../../ard/init/init_site.ts";
import { REMARK_KINDS } from "../../ard/init/remark.ts";
import { filesBelow, type FoundFile, inFolder, isFolder, SKIPPED_FOLDERS } from "../../io/files.ts";
import { SiteFolder } from "../../io/site_folder.ts";
import { count, quote } from "../../text/phrases.ts";
import { printable } from "../../text/printable.ts";
import { exclusionFilter } from "../input/exclusion.ts";
import { isOwnCopy } from "../input/own_copy.ts";
import { baseUrlOf } from "../options/ard_options.ts";
import { EXIT, type Invocation, UsageError } from "../usage/command.ts";
import { stdout } from "../output/terminal.ts";

export async function run(invocation: Invocation): Promise<number> {
  const [folder = "."] = invocation.expectOperands(0, 1);
  const baseUrl = baseUrlOf(invocation);
  if (!baseUrl) throw new UsageError("init needs --base-url, the address at which the folder will be served.");
  if (!isFolder(folder)) throw new UsageError(`${quote(folder)} is not a folder; name the one that you deploy.`);

  const files = await deployedFiles(folder, invocation);
  const result = await initSite(new SiteFolder(folder, baseUrl), files);
  const lines = REMARK_KINDS.flatMap((kind) => result.remarks.filter((remark) => remark.kind === kind))
    .map(({ kind, subject, text }) => `${kind.padEnd(8)} ${subject}: ${text}`);
  if (lines.length > 0) lines.push("");
  const toAdd = result.entriesToAdd ? JSON.stringify(result.entriesToAdd, null, 2).split("\n").slice(1, -1) : [];
  stdout.write(`${[...lines, ...summaryOf(result, folder), ...toAdd].map(printable).join("\n")}\n`);
  const hasFault = result.remarks.some(({ kind, isFault }) => isFault || kind === "broken" || kind === "gone");
  return hasFault || result.outcome === "nothing to list" || result.outcome === "signed" ? EXIT.fail : EXIT.pass;
}

/** What git ignores is included, since it may be what a build made. */
async function deployedFiles(folder: string, invocation: Invocation): Promise<Iterable<FoundFile>> {
  const excluded = await exclusionFilter(folder, invocation);
  const start = inFolder(folder, "").length;
  const isSkipped = (path: string, isFolder: boolean): boolean =>
    (isFolder && isOwnCopy(path)) || excluded?.ignoredBy(path.slice(start), isFolder) !== undefined;
  return filesBelow(folder, SKIPPED_FOLDERS, isSkipped);
}

function summaryOf({ file, outcome, entryCount, remarks }: InitResult, folder: string): string[] {
  const entries = count(entryCount, "entry", "entries");
  const summary = {
    "created": `Wrote ${file} with ${entries}.`,
    "updated": `Updated ${file}, which now has ${entries}.`,
    "unchanged": `Nothing to add to ${file}, which has ${entries}.`,
    "nothing to list": `Nothing was written: ${folder} has no card, skill or archive that can be listed.`,
    "signed": `Nothing was written: ${file} is signed. Add the entries below yourself, and sign it again.`,
  }[outcome];
  const hasBroken = remarks.some(({ kind, subject }) => kind === "broken" && subject !== file);
  return hasBroken
    ? [summary, 'A broken file gets no new entry; "ard-check artifact" explains its faults.']
    : [summary];
}
