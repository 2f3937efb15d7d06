import { inFolder, statIfThere } from "../../io/files.ts";
import { NAME } from "../../product.ts";

/**
 * Whether a folder is a copy of ard-check's own repository, as the GitHub action needs one inside a project.
 * Its examples would pass for the project's manifests, and its broken ones for the project's faults.
 */
export function isOwnCopy(folder: string): boolean {
  const action = inFolder(folder, "action.yml");
  if (!statIfThere(action)?.isFile || !statIfThere(inFolder(folder, "examples/ard.json"))) return false;
  try {
    return Deno.readTextFileSync(action).split(/\r?\n/, 1)[0] === `name: ${NAME}`;
  } catch {
    return false;
  }
}
