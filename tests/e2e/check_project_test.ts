import assert from "node:assert/strict";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { cli, cliJson, ruleIds } from "../support/cli.ts";

const BASE = "https://acme.dev";
const SKILL = "---\nname: tides\ndescription: Reads a tide table.\n---\nLook up the port.\n";
const SKILL_PATH = "public/tides/SKILL.md";
const MANIFEST_PATH = "public/.well-known/ard.json";
const CATALOG = "application/ai-catalog+json";

function manifest(changes = {}) {
  const entry = {
    identifier: "urn:air:acme.dev:skills:tides",
    displayName: "tides",
    type: "application/agent-skills+md",
    url: `${BASE}/tides/SKILL.md`,
    representativeQueries: ["when is high tide", "tide table for a port"],
    ...changes,
  };
  return JSON.stringify({ entries: [entry] });
}

function inProject(title, files, test) {
  Deno.test(`check: ${title}`, async () => {
    const cwd = Deno.makeTempDirSync();
    for (const [path, text] of Object.entries({ [SKILL_PATH]: SKILL, ...files })) {
      mkdirSync(dirname(join(cwd, path)), { recursive: true });
      writeFileSync(join(cwd, path), text);
    }
    try {
      await test((...args) => cliJson(["check", "--offline", "--base-url", BASE, ...args], { cwd }), cwd);
    } finally {
      Deno.removeSync(cwd, { recursive: true });
    }
  });
}

const BAD = manifest({ identifier: "tides" });
for (const [kind, link] of [["linked", { url: `${BASE}/more.json` }], ["inline", { data: JSON.parse(BAD) }]]) {
  inProject(`an error in a nested catalog that is ${kind} fails check, but not manifest`, {
    [MANIFEST_PATH]: manifest({ type: CATALOG, url: undefined, ...link }),
    "public/more.json": BAD,
  }, async (check, cwd) => {
    for (const operand of [".", MANIFEST_PATH]) {
      const { report } = await check(operand);
      assert.deepEqual(report.targets.flatMap((target) => ruleIds(target, "error")), ["identifier-urn"]);
    }
    assert.equal((await cli(["manifest", MANIFEST_PATH, "--base-url", BASE], { cwd })).code, 0);
  });
}

inProject("an accepted error in a linked file does not fail the site under --strict", {
  [MANIFEST_PATH]: manifest(),
  [SKILL_PATH]: SKILL.replace("name: tides", "name: Tides_"),
}, async (check) => {
  assert.equal((await check("--strict")).code, 1);
  await check("--baseline", "known.json", "--update-baseline");
  const { code, report } = await check("--baseline", "known.json", "--strict");
  assert.equal(code, 0);
  assert.equal(report.targets.at(-1).standing, "not-verified");
});

inProject("the base URL is the site's, also for a manifest that lies elsewhere", {
  [MANIFEST_PATH]: manifest(),
  "public/catalogs/ard.json": manifest(),
  "ard.json": manifest(),
}, async (check, cwd) => {
  assert.equal((await check()).code, 0);
  Deno.removeSync(join(cwd, SKILL_PATH));
  assert.deepEqual((await check()).report.targets.map(({ verdict }) => verdict), ["fail", "fail", "fail"]);
});

inProject("a base URL with no site to go with it is pointed out", {}, async (check) => {
  assert.match((await check()).stderr, /no manifest or skill index/);
  assert.equal((await check(SKILL_PATH)).stderr, "");
});

inProject("a folder that is also named through a link is checked once", {}, async (check, cwd) => {
  symlinkSync("public", join(cwd, "current"));
  assert.equal((await check("public", "current")).report.targets.length, 1);
});

inProject("a general exclude pattern hides .well-known from neither check nor init", {
  "ard-check.json": JSON.stringify({ exclude: [".*"] }),
  "public/.well-known/agent-skills/ports/SKILL.md": SKILL.replace("tides", "ports"),
}, async (check, cwd) => {
  assert.equal((await check()).report.targets.length, 2);
  await cli(["init", "public", "--base-url", BASE], { cwd });
  assert.match(Deno.readTextFileSync(join(cwd, MANIFEST_PATH)), /ports\/SKILL\.md/);
});
