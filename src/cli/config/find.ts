import { foldersUpFrom, isCheckoutRoot } from "../../io/checkout.ts";
import { specialFileFailure, statIfThere } from "../../io/files.ts";
import { ConfigError } from "../usage/command.ts";
import { complain } from "../output/terminal.ts";

const ROOT = 0;
const WRITABLE_BY_OTHERS = 0o022;

/** The nearest ard-check.json in the current folder or above it, looking no further than the repository's root. */
export function nearestConfig(): string | undefined {
  for (const [level, absolute] of foldersUpFrom(Deno.cwd()).entries()) {
    const folder = "../".repeat(level);
    const path = `${folder}ard-check.json`;
    if (statIfThere(path)) {
      const stranger = strangerBehind(path, folder || ".");
      if (stranger === undefined) return regularFile(path);
      complain(
        `${path} was passed over, because it belongs to another user (uid ${stranger}); --config ${path} uses it.`,
      );
    }
    if (isCheckoutRoot(absolute)) break;
  }
  return undefined;
}

function regularFile(path: string): string {
  const failure = specialFileFailure(path);
  if (failure) throw new ConfigError([`the configuration cannot be used: ${failure.message}.`]);
  return path;
}

/**
 * The owner of the file, or of the link to it, if that is someone who has no other say in what is checked. A project
 * that is mounted into a container belongs to another user, but so does its folder. Windows names no owners.
 */
function strangerBehind(path: string, folder: string): number | undefined {
  const { uid: folderOwner, mode } = Deno.statSync(folder);
  const trusted = [ROOT, Deno.uid(), Deno.statSync(".").uid];
  if (!((mode ?? 0) & WRITABLE_BY_OTHERS)) trusted.push(folderOwner);
  return [Deno.lstatSync(path).uid, Deno.statSync(path).uid].find((owner) => !trusted.includes(owner)) ?? undefined;
}
