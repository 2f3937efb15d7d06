import assert from "node:assert/strict";
import { cli, folder } from "../support/cli.ts";

const skill = (name) => `---\nname: ${name}\ndescription: About ${name}.\n---\n\nSteps.\n`;
const REPOSITORY = {
  ".git/HEAD": "ref: refs/heads/main\n",
  ".gitignore": "private/\ndist\nmade/\n",
  "private/payroll/SKILL.md": skill("payroll"),
  "private/draft/SKILL.md": "no front matter",
  "dist/built/SKILL.md": skill("built"),
  "public/open/SKILL.md": skill("open"),
  "public/made/SKILL.md": skill("made"),
};

async function init(site) {
  using root = folder(REPOSITORY);
  const run = await cli(["init", site, "--base-url", "https://example.com"], { cwd: root.path });
  const { entries } = JSON.parse(root.read(`${site}/.well-known/ard.json`));
  return { ...run, names: entries.map(({ displayName }) => displayName) };
}

Deno.test("at a repository's root, init names what git ignores and publishes none of it", async () => {
  const { code, names, stdout } = await init(".");
  assert.deepEqual([code, names], [0, ["open"]]);
  assert.match(stdout, /^skipped +private\/payroll\/SKILL\.md: git ignores it/m);
});

Deno.test("in a folder below the root, init lists what git ignores and says so", async () => {
  const { names, stdout } = await init("public");
  assert.deepEqual(names, ["made", "open"]);
  assert.deepEqual(stdout.match(/\S+(?=: git ignores it)/g), ["public/made/SKILL.md"]);
  assert.deepEqual((await init("dist")).names, ["built"]);
});
