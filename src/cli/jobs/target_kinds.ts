import { isFolder } from "../../io/files.ts";
import { looksLikeUrl } from "../../io/http/url.ts";

/** A mistyped or unbuilt folder, such as "dist", must not be looked up as a domain. */
export function isPath(target: string): boolean {
  if (looksLikeUrl(target)) return false;
  const [first] = target.split(/[/\\]/);
  return isFolder(target) || /^(\.|[a-z]:$|$)/i.test(first) || !/[.:]|^localhost$/.test(first);
}
