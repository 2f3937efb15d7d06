import { isCheckoutRoot } from "../../io/checkout.ts";
import { inFolder } from "../../io/files.ts";
import { GitIgnore } from "../../io/gitignore.ts";
import type { SiteFolder } from "../../io/site_folder.ts";
import type { Remark } from "./remark.ts";
import type { SiteArtifact } from "./site_artifacts.ts";

interface Found {
  artifacts: SiteArtifact[];
  remarks: Remark[];
}

const WHY_SKIPPED = "git ignores it, so it may be private; to publish it, name the built folder or write its entry";
const WHY_DOUBTFUL = 'git ignores it; if it is private, delete its new entry and add the file to "exclude"';

/** What git ignores is private at a repository's root. In a folder below, it is often what a build made. */
export class GitIgnoredFiles {
  readonly #git: GitIgnore;
  readonly #isRoot: boolean;

  constructor(private readonly site: SiteFolder) {
    this.#git = new GitIgnore(site.path).withFolderOpened();
    this.#isRoot = isCheckoutRoot(site.path);
  }

  /** A file that has an entry already was published on purpose. */
  withoutPrivate({ artifacts, remarks }: Found, listedFiles: ReadonlySet<string | undefined>): Found {
    const isPrivate = (file: string): boolean => this.#isRoot && !listedFiles.has(file) && this.#isIgnored(file);
    const skipped = (subject: string): Remark => ({ kind: "skipped", subject, text: WHY_SKIPPED });
    return {
      artifacts: artifacts.filter(({ file }) => !isPrivate(file)),
      remarks: [
        ...remarks.map((each) => each.kind === "broken" && isPrivate(each.subject) ? skipped(each.subject) : each),
        ...artifacts.map(({ file }) => file).filter(isPrivate).map(skipped),
      ],
    };
  }

  remarksOnAdded(files: (string | undefined)[]): Remark[] {
    return files.flatMap((file): Remark[] =>
      file && this.#isIgnored(file) ? [{ kind: "to do", subject: file, text: WHY_DOUBTFUL }] : []
    );
  }

  #isIgnored(file: string): boolean {
    return this.#git.ignoredBy(file.slice(inFolder(this.site.path, "").length)) !== undefined;
  }
}
