import { basename, dirname, join, relative, resolve } from "node:path";
import { isObject, type JsonObject } from "../../document/json/value.ts";
import type { Detail } from "../../engine/finding.ts";
import { foldersUpFrom, isCheckoutRoot } from "../../io/checkout.ts";
import { attempt, IoFailure } from "../../io/failure.ts";
import { filesBelow, isFolder, readInput, statIfThere } from "../../io/files.ts";
import { decodeUtf8 } from "../../io/decode.ts";
import { shorten } from "../../text/phrases.ts";
import { WELL_KNOWN } from "../model/well_known.ts";
import { APACHE_REMEDY, JEKYLL_REMEDY, PAGES_UPLOAD_REMEDY, UPLOAD_REMEDY } from "./hosts.ts";
import { isManifestPublished, type JekyllVersion } from "./jekyll.ts";

interface Settings {
  path: string;
  text: string;
  value: JsonObject;
}

const MANIFEST = WELL_KNOWN.slice(1);
const MOST_BYTES = 1_000_000;
const MOST_UPLOADS = 100;
const MOST_PATTERNS = 1000;
const LONGEST_PATTERN = 200;
const MOST_WILDCARDS = 8;
/** In a Gemfile.lock or a Gemfile. */
const JEKYLL_VERSION = /^(?: {4}jekyll \(|[ \t]*gem ["']jekyll["'], *["'][~>= ]*)(\d+)/m;
const UPLOAD_ACTION = /^(actions\/upload-(?:pages-)?artifact)@(\w[\w.]*)$/;
/** Both upload actions leave out hidden files from this major version on. */
const HIDING_VERSION = 4;
/** An Apache rule that refuses every path with a step that starts with a dot. */
const DOT_FILE_DENIAL =
  /^(RedirectMatch\s+40[34]|RewriteRule(?=.*\[(F|R=40[34])\b))\s+"?(\^|\^?\/|\(\^\|\/\)|\(\/\|\^\))\\\.(\.[*+]\$?)?"?(\s|$)/i;

/** What the settings in and above a site's folder show will keep .well-known from being deployed. */
export async function dotFolderDrops(folder: string, baseUrl?: URL): Promise<Detail[]> {
  const site = resolve(folder);
  const folders = foldersUpToRepository(site);
  const root = folders.at(-1)!;
  const workflowFiles = [...filesBelow(join(root, ".github/workflows"), [])].filter(({ name }) =>
    /\.ya?ml$/.test(name)
  );
  const workflows = await readAll(workflowFiles.map(({ path }) => path));
  const firebase = await readAll(folders.map((each) => join(each, "firebase.json")));
  return [
    ...await jekyllDrops(site, root, workflows, baseUrl),
    ...await apacheDenials(site),
    ...workflows.flatMap((workflow) => uploadDrops(workflow, site, root)),
    ...(await Promise.all(firebase.map((settings) => firebaseDrops(settings, site)))).flat(),
  ];
}

/** Outside a repository, the folder and the one that holds it. */
function foldersUpToRepository(site: string): string[] {
  const folders = foldersUpFrom(site);
  const rootIndex = folders.findIndex((folder) => isCheckoutRoot(folder) || isFolder(join(folder, ".github")));
  return folders.slice(0, rootIndex === -1 ? 2 : rootIndex + 1);
}

/** A file that cannot be read is for its own tool to complain of, and shows nothing here. */
async function textOf(path: string): Promise<string | undefined> {
  if (!statIfThere(path)?.isFile) return undefined;
  const bytes = await attempt(readInput(path, MOST_BYTES));
  return bytes instanceof IoFailure ? undefined : decodeUtf8(bytes).text;
}

/** Those of the files that hold YAML or JSON. */
async function readAll(paths: string[]): Promise<Settings[]> {
  const all: Settings[] = [];
  for (const path of paths) {
    const text = await textOf(path);
    if (text === undefined) continue;
    const parsed = (await import("../../document/yaml/parse_text.ts")).parseYaml(text);
    if (!("value" in parsed)) continue;
    all.push({ path: relative(".", path), text, value: isObject(parsed.value) ? parsed.value : {} });
  }
  return all;
}

async function jekyllDrops(site: string, root: string, workflows: Settings[], baseUrl?: URL): Promise<Detail[]> {
  const has = (name: string): boolean => statIfThere(join(site, name)) !== undefined;
  const deployers = workflows.filter(({ text }) => /pages-artifact|deploy-pages|gh-pages|pages-deploy/.test(text));
  if (has(".nojekyll") || (deployers.length > 0 && !deployers.some(({ text }) => /\bjekyll/i.test(text)))) return [];
  const names = ["_config.yml", "_config.yaml"].filter(has);
  const [config] = await readAll(names.map((name) => join(site, name)));
  // GitHub Pages runs Jekyll on a branch's root or docs folder even where there is no configuration.
  const isBranchSource = isCheckoutRoot(root) &&
    (site === root || (dirname(site) === root && basename(site) === "docs"));
  const isOnPages = has("CNAME") || baseUrl?.hostname.endsWith(".github.io");
  if (names.length === 0 && !(isBranchSource && isOnPages)) return [];
  // Jekyll accepts some YAML that we cannot parse, such as a repeated key.
  if (!config && names.length > 0) {
    const path = join(site, names[0]);
    const text = await textOf(path) ?? "";
    if (text.includes(".well-known")) return overriddenInclude(relative(".", path), text);
  }
  // GitHub's own build uses Jekyll 3, whatever the Gemfile says.
  const isBuiltByGitHub = deployers.length === 0
    ? isBranchSource && isOnPages
    : deployers.some(({ text }) => text.includes("jekyll-build-pages"));
  const version = !isBuiltByGitHub && await asksForJekyll4([site, root]) ? 4 : 3;
  const [include, exclude] = ["include", "exclude"].map((key) => jekyllList(config?.value[key], version));
  const patterns = { include, exclude };
  if (isManifestPublished(patterns, version)) return [];
  const detail = { document: config?.path, cause: "jekyll" };
  if (isManifestPublished({ ...patterns, exclude: [] }, version)) {
    const message = `Jekyll will not publish ${MANIFEST}: an exclude pattern matches it`;
    return [{ ...detail, message, fix: "narrow that pattern to the files that must stay private" }];
  }
  const reason = isManifestPublished(patterns, 4)
    ? "this form of include works only in Jekyll 4, and GitHub Pages runs Jekyll 3"
    : "there is no .nojekyll file, and no include list names the folder itself";
  return [{ ...detail, message: `Jekyll will not publish .well-known: ${reason}`, fix: JEKYLL_REMEDY }];
}

/** A second include list, often a theme's, replaces the one that names the folder. */
function overriddenInclude(document: string, text: string): Detail[] {
  const lists = text.split(/^(?=\w)/m).filter((setting) => /^include *:/.test(setting));
  // An alias, a wildcard or the start of the name may match the folder too.
  if (lists.length < 2 || /\.well|[*?]/.test(lists.at(-1)!.replace(/#.*/g, ""))) return [];
  return [{
    document,
    cause: "jekyll",
    message: 'Jekyll will not publish .well-known: it reads only the last "include" list, which does not name it',
    fix: 'merge the "include" lists into one',
  }];
}

/** Only Jekyll 3 also takes one string with commas. */
function jekyllList(value: unknown, version: JekyllVersion): string[] {
  if (version === 3 && typeof value === "string") return usablePatterns(value.split(",").map((each) => each.trim()));
  return Array.isArray(value) ? usablePatterns(stringsIn(value)) : [];
}

async function asksForJekyll4(folders: string[]): Promise<boolean> {
  for (const path of folders.flatMap((folder) => [join(folder, "Gemfile.lock"), join(folder, "Gemfile")])) {
    const version = JEKYLL_VERSION.exec(await textOf(path) ?? "")?.[1];
    if (version) return Number(version) >= 4;
  }
  return false;
}

async function apacheDenials(site: string): Promise<Detail[]> {
  const path = join(site, ".htaccess");
  const lines = (await textOf(path) ?? "").split(/[\r\n]+/).map((line) => line.trim());
  const directives = lines.filter((line) => !line.startsWith("#"));
  if (directives.some((line) => /well\\?-known/.test(line))) return [];
  // A condition may narrow the rule that follows it.
  const denial = directives.find((line, index) =>
    DOT_FILE_DENIAL.test(line) && !/^RewriteCond/i.test(directives[index - 1] ?? "")
  );
  if (!denial) return [];
  return [{
    document: relative(".", path),
    cause: "apache",
    message: `Apache will not serve .well-known, because of the rule ${shorten(denial, 100)}`,
    fix: APACHE_REMEDY,
  }];
}

function uploadDrops({ path, text, value }: Settings, site: string, root: string): Detail[] {
  const steps = objectsIn(Object.values(isObject(value.jobs) ? value.jobs : {})).flatMap(({ steps }) =>
    objectsIn(steps)
  );
  const uploads = steps.filter(({ uses }) => UPLOAD_ACTION.test(scalarText(uses))).slice(0, MOST_UPLOADS);
  return uploads.flatMap(({ uses, with: given }) => {
    const [, action, ref] = UPLOAD_ACTION.exec(scalarText(uses))!;
    if (!hidesFiles(ref, text)) return [];
    const isForPages = action.includes("pages");
    // An artifact that no job takes up is not what gets deployed.
    if (!isForPages && !text.includes("download-artifact")) return [];
    const inputs = isObject(given) ? given : {};
    const uploaded = scalarText(inputs.path ?? (isForPages ? "_site" : "")).trim();
    if (!uploaded || resolve(root, uploaded) !== site) return [];
    const lacksOption = isForPages && /^v4\b/.test(ref);
    if (!lacksOption && scalarText(inputs["include-hidden-files"] ?? false) !== "false") return [];
    return {
      document: path,
      cause: action,
      message: `${action} leaves out hidden files, so .well-known will not be deployed`,
      fix: isForPages ? PAGES_UPLOAD_REMEDY : UPLOAD_REMEDY,
    };
  });
}

/** An action that is pinned to a commit has its version in the comment that follows, if anywhere. */
function hidesFiles(ref: string, workflow: string): boolean {
  const comment = workflow.split(`@${ref}`, 2)[1] ?? "";
  const [, major, minor] = /^v(\d+)(?:\.(\d+))?/.exec(ref) ?? /^["']? *# *v(\d+)(?:\.(\d+))?/.exec(comment) ?? [];
  // upload-artifact kept them until 4.4.
  const isEarlyUpload = Number(major) === HIDING_VERSION && Number(minor) < 4 &&
    workflow.includes(`upload-artifact@${ref}`);
  return Number(major) >= HIDING_VERSION && !isEarlyUpload;
}

async function firebaseDrops({ path, value }: Settings, site: string): Promise<Detail[]> {
  const hosting = objectsIn(value.hosting).find((each) =>
    typeof each.public === "string" && resolve(dirname(path), each.public) === site
  );
  if (!await matchesAny(stringsIn(hosting?.ignore), [MANIFEST])) return [];
  return [{
    document: path,
    cause: "firebase",
    message: `an "ignore" pattern matches ${MANIFEST}, so Firebase will not deploy it`,
    fix: "narrow that pattern to the files that must stay private",
  }];
}

async function matchesAny(patterns: string[], paths: string[]): Promise<boolean> {
  const usable = usablePatterns(patterns);
  if (usable.length === 0) return false;
  const isMatch = (await import("picomatch")).default(usable, { dot: true, nonegate: true });
  return paths.some((path) => isMatch(path));
}

function usablePatterns(patterns: string[]): string[] {
  return patterns.slice(0, MOST_PATTERNS).filter(isQuickToMatch);
}

/** picomatch makes a regular expression, whose time multiplies with each wildcard, choice and repeated group. */
function isQuickToMatch(pattern: string): boolean {
  if (pattern === "" || pattern.length > LONGEST_PATTERN || /[*+]\(|[)}\]][+?]|\)[*{]/.test(pattern)) return false;
  return (pattern.match(/\*+|[,|+]/g) ?? []).length <= MOST_WILDCARDS;
}

function scalarText(value: unknown): string {
  return typeof value === "object" ? "" : String(value);
}

function objectsIn(value: unknown): JsonObject[] {
  return [value].flat().filter(isObject);
}

function stringsIn(value: unknown): string[] {
  return [value].flat().filter((each): each is string => typeof each === "string");
}
