import { type Rule, rulesOf } from "../../engine/rule.ts";

/** The rules that every kind of archive has, under the profile of its family. */
export interface ArchiveRules {
  /** The file that must be at the root. */
  mainFile: string;
  readable: Rule;
  paths: Rule;
  layout: Rule;
}

export function archiveRules(word: "skill" | "plugin", mainFile: string, spec: string): ArchiveRules {
  const rule = rulesOf(`artifact/${word}s`);
  return {
    mainFile,
    readable: rule({
      id: `${word}-archive-readable`,
      severity: "error",
      core: true,
      blocks: true,
      requirement: `A ${word} archive is a whole zip or gzipped tar, and its checksums hold.`,
      why: "Nobody can install from an archive that does not unpack.",
      spec,
      example: () => ({ kind: "description", bad: "A zip whose upload stopped halfway.", good: "The whole zip." }),
    }),
    paths: rule({
      id: `${word}-archive-paths`,
      severity: "error",
      core: true,
      requirement: `No path or link in a ${word} archive leaves its root. A backslash or a repeated path is a warning.`,
      why: "Such a member could overwrite or expose a consumer's files, so careful consumers refuse the archive.",
      spec,
      example: () => ({
        kind: "description",
        bad: "An archive with the member ../notes.md.",
        good: "An archive with the member references/notes.md.",
      }),
    }),
    layout: rule({
      id: `${word}-archive-layout`,
      severity: "error",
      core: true,
      requirement:
        `A ${word} archive has ${mainFile} at its root. One wrapper folder is a note, unless an index forbids it.`,
      why: `Consumers look for ${mainFile} at the root, and only some look inside a wrapper folder.`,
      spec,
      example: () => ({
        kind: "description",
        bad: `An archive with ${mainFile} in the folder dist/tides.`,
        good: `An archive with ${mainFile} at its root.`,
      }),
    }),
  };
}
