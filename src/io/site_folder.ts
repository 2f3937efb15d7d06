import { inFolder, isFolder } from "./files.ts";

/** A built site on disk, and the address at which it is or will be served. */
export class SiteFolder {
  /** It ends in a slash. */
  readonly base: URL;
  /** Decoded, because one path can be percent-encoded in many ways. */
  readonly #baseSteps: string[];

  constructor(readonly path: string, base: URL) {
    this.base = new URL(base.origin + base.pathname.replace(/\/*$/, "/"));
    this.#baseSteps = this.base.pathname.split("/").slice(0, -1).map(fileName);
  }

  holds({ origin, pathname }: URL): boolean {
    const steps = pathname.split("/", this.#baseSteps.length).map(fileName);
    return origin === this.base.origin && this.#baseSteps.every((step, at) => step === steps[at]);
  }

  /** Whether a file that exists is still inside the folder once its links are resolved. */
  contains(file: string): boolean {
    const [root, real] = [this.path, file].map((path) => Deno.realPathSync(path).replaceAll("\\", "/"));
    return real.startsWith(root.replace(/\/?$/, "/"));
  }

  /** From the folder's root, with a leading slash. */
  pathOf({ pathname }: URL): string {
    return `/${pathname.split("/").slice(this.#baseSteps.length).join("/")}`;
  }

  /** The file that a server would send. */
  fileAt(url: URL): string {
    const steps = this.pathOf(url).split("/").filter(Boolean).map(fileName);
    const path = steps.length > 0 ? inFolder(this.path, steps.join("/")) : this.path;
    return isFolder(path) ? inFolder(path, "index.html") : path;
  }
}

/** The URL parser has resolved "..". An encoded separator stays encoded, so that no step leaves the folder. */
function fileName(step: string): string {
  try {
    return /%(2f|5c|00)/i.test(step) ? step : decodeURIComponent(step);
  } catch {
    return step;
  }
}
