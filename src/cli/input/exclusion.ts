import type { GitIgnore } from "../../io/gitignore.ts";
import type { Invocation } from "../usage/command.ts";

/** What the configuration's `exclude` skips below `folder`. Undefined when it has no patterns. */
export async function exclusionFilter(folder: string, { config }: Invocation): Promise<GitIgnore | undefined> {
  if (!config?.exclude.length) return undefined;
  const { GitIgnore } = await import("../../io/gitignore.ts");
  return GitIgnore.ofPatterns(folder, config.input.name, config.exclude).sparing(".well-known").withFolderOpened();
}
