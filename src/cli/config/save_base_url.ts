import { isAbsolute, relative, sep } from "node:path";
import type { Remark } from "../../ard/init/remark.ts";
import { applyEdits } from "../../document/edits.ts";
import { parseJson } from "../../document/json/parse_text.ts";
import { withMember } from "../../document/json/rewrites.ts";
import { skipBlanks, skipValue } from "../../document/json/scan.ts";
import { editsFor } from "../../ard/init/json_changes.ts";
import { editFile, replaceFile } from "../../io/atomic_write.ts";
import { readFoundFile, statIfThere } from "../../io/files.ts";
import { SiteFolder } from "../../io/site_folder.ts";
import { utf8 } from "../../io/streams.ts";
import { siteAddress } from "../options/ard_options.ts";
import type { Invocation } from "../usage/command.ts";
import type { Settings } from "./settings.ts";

const NEW_FILE = "ard-check.json";

/** Keeps a site's address in the configuration, so that later runs need no flag. Another site's address stays. */
export async function saveBaseUrl(site: SiteFolder, { config }: Invocation, formerBase?: URL): Promise<Remark[]> {
  const subject = config?.input.name ?? NEW_FILE;
  const { href } = site.base;
  const json = JSON.stringify(href);
  const say = (kind: Remark["kind"], text: string): Remark[] => [{ kind, subject, text }];
  const saved = say("updated", `"baseUrl" is now ${json}, so that check and init need no --base-url`);
  const whole = `{\n  "baseUrl": ${json}\n}`;
  const way = relative(".", site.path);
  const isInProject = !isAbsolute(way) && way.split(sep)[0] !== "..";
  if (!isInProject || (!config && statIfThere(NEW_FILE))) return [];
  if (!config) {
    replaceFile(NEW_FILE, [utf8(`${whole}\n`)]);
    return saved;
  }
  if (!statIfThere(subject)?.isFile) return [];

  const bytes = await readFoundFile(subject);
  const parsed = await parseJson(bytes);
  if (parsed.problem) return [];
  const { text, value } = parsed;
  const settings = value as Settings;
  const stated = settings.baseUrl && new SiteFolder(site.path, siteAddress(settings.baseUrl, "baseUrl")).base.href;
  if (stated === href) return [];
  if (stated && stated !== formerBase?.href) {
    return say("to do", `its "baseUrl" is ${stated}; if that means this site, write ${json}`);
  }
  const start = skipBlanks(text, 0);
  const root = { keyStart: start, start, end: skipValue(text, start) };
  const addition = Object.keys(settings).length > 0
    ? withMember("baseUrl", href, "$schema")(text, root)
    : { ...root, text: whole };
  editFile(
    subject,
    bytes,
    applyEdits(bytes, stated ? editsFor(text, [{ path: ["baseUrl"], json }]) : [addition].flat()),
  );
  return saved;
}
