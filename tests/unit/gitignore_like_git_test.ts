import assert from "node:assert/strict";
import { GitIgnore } from "../../src/io/gitignore.ts";
import { folder } from "../support/cli.ts";

// The verdicts are those of `git check-ignore`.
const WILDCARDS = [
  ["caf?", "café", false],
  ["caf??", "café", true],
  ["??", "日本", false],
  ["????", "🌊", true],
  ["[!a]", "é", false],
  ["[é]", "é", false],
  ["voilà", "voilà", true],
  ["voilà", "voilé", false],
  ["\\été*", "été 2", true],
  ["日*/\n!日本/", "日本/a", false],
  ["日".repeat(4096), "日", false],
];

Deno.test("a wildcard of an ignore file takes one byte of a name, as in git", () => {
  for (const [patterns, path, isIgnored] of WILDCARDS) {
    using work = folder({ ".git/HEAD": "", ".gitignore": patterns });
    assert.equal(new GitIgnore(work.file(".")).ignoredBy(path) !== undefined, isIgnored, `${patterns} on ${path}`);
  }
});

Deno.test("a worktree and a submodule have the exclude file that their .git file leads to", () => {
  using work = folder({
    "main/.git/info/exclude": "private",
    "main/.git/worktrees/next/commondir": "../..\n",
    "main/.git/modules/part/info/exclude": "draft",
    "main/part/.git": "gitdir: ../.git/modules/part\r\n",
    "next one/.git": "",
    "moved/.git": "gitdir: ../gone\n",
  });
  Deno.writeTextFileSync(work.file("next one/.git"), `gitdir: ${work.file("main/.git/worktrees/next")}\n`);
  const ignoredIn = (name) => ["private", "draft"].filter((path) => new GitIgnore(work.file(name)).ignoredBy(path));
  assert.deepEqual(["main", "next one", "main/part", "moved"].map(ignoredIn), [
    ["private"],
    ["private"],
    ["draft"],
    [],
  ]);
});
