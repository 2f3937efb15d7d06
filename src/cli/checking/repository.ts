import { isAbsolute, relative, sep } from "node:path";
import { checkoutsAround } from "../../io/checkout.ts";
import { statIfThere } from "../../io/files.ts";
import type { LocalFile, Locate } from "../../report/formats.ts";

function isWithin(folder: string, path: string): boolean {
  const steps = relative(folder, path);
  return steps.split(sep)[0] !== ".." && !isAbsolute(steps);
}

function realPathOf(path: string | undefined): string | undefined {
  const info = path ? statIfThere(path) : undefined;
  return info?.isFile || info?.isDirectory ? Deno.realPathSync(path!) : undefined;
}

/** In a workflow, GitHub knows only the outermost checkout; one inside it is a submodule or a tool. */
function rootAround(path: string, workspace: string | undefined): string | undefined {
  const checkouts = checkoutsAround(path);
  if (workspace === undefined || !isWithin(workspace, path)) return checkouts[0];
  return checkouts.findLast((checkout) => isWithin(workspace, checkout));
}

/** Names files from the root of the repository that the run is in or, if it is in none, that the file is in. */
export function repositoryLocator(): Locate {
  const workspace = realPathOf(Deno.env.get("GITHUB_WORKSPACE"));
  const workingFolder = Deno.realPathSync(".");
  const rootOfRun = rootAround(workingFolder, workspace);

  function locate(document: string): LocalFile | undefined {
    const path = realPathOf(document);
    if (path === undefined) return undefined;
    const root = rootOfRun ?? rootAround(path, workspace) ??
      (workspace !== undefined && isWithin(workspace, path) ? workspace : workingFolder);
    const isInRepository = isWithin(root, path);
    return { path: (isInRepository ? relative(root, path) || "." : path).replaceAll(sep, "/"), isInRepository };
  }

  const located = new Map<string, LocalFile | undefined>();
  return (document) => {
    if (!located.has(document)) located.set(document, locate(document));
    return located.get(document);
  };
}
