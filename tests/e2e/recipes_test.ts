import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { parse } from "yaml";
import { COMMAND, folder, ROOT, runProgram } from "../support/cli.ts";

const read = (path) => Deno.readTextFileSync(`${ROOT}/${path}`);
const blocks = (page, language) =>
  [...read(page).matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map(([, block]) => block);
const firstCommand = (page, start) => blocks(page, "sh").join("").split("\n").find((line) => line.startsWith(start));

const ACTION = parse(read("action.yml"));
const [[github, githubInit], gitlab, preCommit, ...otherRecipes] = blocks("docs/pipelines.md", "yaml").map((text) =>
  parse(text)
);
const HOOKS = parse(read(".pre-commit-hooks.yaml"));
const hooks = preCommit.repos[0].hooks.map((hook) => ({ ...HOOKS.find(({ id }) => id === hook.id), ...hook }));
const inAction = (args, nextStep = "") => ({
  script: ACTION.runs.steps.at(-1).run + nextStep,
  env: { ARGS: args, FORMAT: "github" },
});

// The steps that install the program are left to journeys_test.ts and scripts/try_installs.sh.
const SITE_GATES = {
  "the publishing page": { script: blocks("docs/publishing.md", "sh").find((block) => block.includes("--check")) },
  "GitHub": inAction(github.with.args, githubInit.run),
  "GitLab": { script: gitlab.ard.script.slice(1).join("\n") },
  "pre-commit": { script: hooks.map(({ entry, args }) => [entry, ...args].join(" ")).join("\n") },
};
const RECIPES = {
  "the README": { script: firstCommand("README.md", "ard-check") },
  "the action's default": inAction(ACTION.inputs.args.default),
  ...SITE_GATES,
};

const CARD = "public/.well-known/agent-card.json";
const SKILL = "public/skills/tides/SKILL.md";
const description = "Reads a tide table and says when a harbour can be entered.";
const entry = (name, type, file) => ({
  identifier: `urn:air:example.com:${name}`,
  displayName: name,
  type,
  url: file.replace("public", "https://example.com"),
  description,
  representativeQueries: ["next high tide in Brest", "when can I enter the harbour today"],
});
const EMPTY = { "ard-check.json": blocks("docs/pipelines.md", "json")[0], "public/index.html": "<!doctype html>" };
const MANIFEST = JSON.stringify({
  specVersion: "1.0",
  entries: [
    entry("pilot", "application/a2a-agent-card+json", CARD),
    entry("tides", "application/agent-skills+md", SKILL),
  ],
});
const WITHOUT_SKILL = {
  ...EMPTY,
  "public/.well-known/ard.json": MANIFEST,
  [CARD]: JSON.stringify({
    name: "pilot",
    description,
    version: "1.0.0",
    supportedInterfaces: [{ url: "https://example.com/a2a", protocolBinding: "JSONRPC", protocolVersion: "1.0" }],
    capabilities: {},
    defaultInputModes: ["text/plain"],
    defaultOutputModes: ["text/plain"],
    skills: [{ id: "tides", name: "Tides", description, tags: ["tides"] }],
  }),
};
const GOOD = { ...WITHOUT_SKILL, [SKILL]: blocks("docs/publishing.md", "markdown")[0] };

const PROJECTS = {
  "a good site": [GOOD, 0, /PASS/],
  "a card that is only {": [{ ...GOOD, [CARD]: "{" }, 1, /agent-card\.json/],
  "a deleted skill": [WITHOUT_SKILL, 1, /tides\/SKILL\.md/],
  "an empty project": [EMPTY, 1, /FAIL/],
};

/** Runs a recipe in a project that vendors ard-check, with the program where each recipe's installer puts it. */
async function run({ script, env }, files) {
  using project = folder({ ...files, ".git/HEAD": "" });
  for (const part of ["action.yml", "examples"]) {
    cpSync(`${ROOT}/${part}`, project.file(`tools/ard-check/${part}`), { recursive: true });
  }
  const launcher = `#!/bin/sh\nexec ${COMMAND.map((word) => `'${word}'`).join(" ")} "$@"\n`;
  const places = [".local/bin/ard-check", "ard-check/ard-check"];
  // The program keeps the real home, where Deno has its cache.
  const withHome = launcher.replace("exec", `HOME='${Deno.env.get("HOME")}' exec`);
  using home = folder({ summary: "", launcher: withHome });
  // Copied by another process: a file that this one writes may still be open in a parallel test's child, and not run.
  for (const place of places) await runProgram(["install", "-D", "launcher", place], { cwd: home.path });
  const { code, stdout, stderr } = await runProgram(["bash", "-ec", script], {
    cwd: project.path,
    env: {
      ...env,
      HOME: home.path,
      PATH: `${home.file(".local/bin")}:${Deno.env.get("PATH")}`,
      RUNNER_TEMP: home.path,
      GITHUB_OUTPUT: home.file("output"),
      GITHUB_STEP_SUMMARY: home.file("summary"),
    },
  });
  return { code, output: stdout + stderr + home.read("summary") };
}

for (const [name, recipe] of Object.entries(RECIPES)) {
  Deno.test(`the recipe of ${name} passes a good site, and fails a broken or empty one`, async () => {
    for (const [project, [files, expectedCode, expectedWords]] of Object.entries(PROJECTS)) {
      const { code, output } = await run(recipe, files);
      assert.equal(code, expectedCode, `${project}:\n${output}`);
      assert.match(output, expectedWords, project);
      assert.doesNotMatch(output, /examples\//, project);
    }
  });
}

for (const [name, recipe] of Object.entries(SITE_GATES)) {
  Deno.test(`the recipe of ${name} fails a site with a skill that the manifest does not list`, async () => {
    const unlisted = { "public/skills/locks/SKILL.md": GOOD[SKILL].replace("name: tides", "name: locks") };
    const { code, output } = await run(recipe, { ...GOOD, ...unlisted });
    assert.equal(code, 1, output);
    assert.match(output, /^add.*locks/m);
  });
}

Deno.test("no recipe is left untested, and the hooks also run for a commit that only deletes", () => {
  assert.deepEqual(otherRecipes, []);
  for (const hook of hooks) assert.deepEqual([hook.always_run, hook.pass_filenames], [true, false]);
});

Deno.test("init lists nothing from a vendored ard-check", async () => {
  const { code, output } = await run({ script: "ard-check init ." }, GOOD);
  assert.equal(code, 0, output);
  assert.match(output, /public\/skills\/tides/);
  assert.doesNotMatch(output, /examples\//);
});
