/** A name as a path from the top of the archive: with slashes, and without empty or "." steps. */
export function pathOf(name: string): string {
  return stepsOf(name).join("/");
}

export function stepsOf(name: string): string[] {
  return name.split(/[\\/]/).filter((step) => step !== "" && step !== ".");
}

export function isAbsolute(name: string): boolean {
  return /^(?:[\\/]|[a-z]:)/i.test(name);
}

/** What macOS and Windows add to a folder unasked. */
export function isClutter(path: string): boolean {
  return /^__MACOSX(?:\/|$)|(?:^|\/)(?:\.DS_Store|Thumbs\.db|\._[^/]*)$/.test(path);
}

/** The one folder that holds all the paths. A hidden folder, such as a vendor's, is content rather than a wrapper. */
export function wrapperOf(paths: string[]): string | undefined {
  const content = paths.filter((path) => path !== "" && !isClutter(path));
  const top = content.find((path) => path.includes("/"))?.split("/")[0];
  if (top === undefined || top.startsWith(".")) return undefined;
  return content.every((path) => path === top || path.startsWith(`${top}/`)) ? top : undefined;
}

/** Where a vendor's own plugin format keeps its manifest. */
export const VENDOR_MANIFEST = /^\.(?:[\w-]{1,40}-|github\/)?plugin\/plugin\.json$/;

/** Whether a name is that of a file which makes a skill or a plugin, in any folder and any case. */
export function isMainFile(name: string): boolean {
  return /(?:^|[\\/])(?:skill\.md|plugin\.json|mcp\.json)$/i.test(name);
}
