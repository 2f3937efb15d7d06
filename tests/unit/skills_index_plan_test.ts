import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import { unzipSync } from "fflate";
import { findSiteArtifacts } from "../../src/ard/init/site_artifacts.ts";
import { planSkillsIndex } from "../../src/ard/init/skills_index/plan_index.ts";
import { zipSkill } from "../../src/ard/init/skills_index/zip_skill.ts";
import { assessArtifact } from "../../src/artifacts/assess_artifact.ts";
import { INDEX_SCHEMA } from "../../src/artifacts/skills/index_rules.ts";
import { digestOf } from "../../src/io/digest.ts";
import { filesBelow, SKIPPED_FOLDERS } from "../../src/io/files.ts";
import { SiteFolder } from "../../src/io/site_folder.ts";
import { lossyText, utf8 } from "../../src/io/streams.ts";
import { installSkills } from "../support/skills_installer.ts";

const FOLDER = ".well-known/agent-skills";
const INDEX = `${FOLDER}/index.json`;
const skill = (name, description = `Reads ${name}. Use it at sea.`) =>
  `---\nname: ${name}\ndescription: ${description}\n---\nSteps.\n`;
const TIDES = { "skills/tides/SKILL.md": skill("tides"), "skills/tides/ports.md": "Brest" };
const zipOf = (files) =>
  zipSkill(new Map(Object.entries(files).map(([path, text]) => [path, { bytes: utf8(text), isExecutable: false }])));

class Site {
  root = Deno.makeTempDirSync();
  folder = new SiteFolder(this.root, new URL("https://tides.example/"));

  write(files) {
    for (const [path, content] of Object.entries(files)) {
      Deno.mkdirSync(dirname(`${this.root}/${path}`), { recursive: true });
      Deno.writeFileSync(`${this.root}/${path}`, typeof content === "string" ? utf8(content) : content);
    }
  }

  async update(options) {
    const found = await findSiteArtifacts(this.folder, filesBelow(this.root, SKIPPED_FOLDERS));
    const plan = await planSkillsIndex(this.folder, found, options);
    for (const { path, bytes } of plan.writes) this.write({ [path.slice(this.root.length)]: bytes });
    for (const path of plan.removals) Deno.removeSync(path);
    const said = plan.remarks.map(({ kind, subject, text }) => `${kind} ${subject}: ${text}`).join("\n");
    return { ...plan, said: said.replaceAll(`${this.root}/`, "") };
  }

  text = () => Deno.readTextFileSync(`${this.root}/${INDEX}`);
  listings = () => JSON.parse(this.text()).skills;
  names = () => this.listings().map(({ name }) => name);
  archive = (position = 0) => `${this.root}/${FOLDER}/${this.listings()[position].url}`;
  members = (position = 0) => Object.keys(unzipSync(Deno.readFileSync(this.archive(position))));

  async check() {
    const name = `${this.root}/${INDEX}`;
    const source = { name, bytes: Deno.readFileSync(name), url: pathToFileURL(name) };
    return (await assessArtifact(name, source, {})).observations;
  }
}

function siteTest(title, files, test) {
  Deno.test(`skill index: ${title}`, async () => {
    const site = new Site();
    try {
      site.write(files);
      await test(site);
    } finally {
      Deno.removeSync(site.root, { recursive: true });
    }
  });
}

const AWKWARD = { "SKILL.md": skill("tides"), "é #1.md": "a", [`${"d".repeat(120)}/${"f".repeat(120)}`]: "b", "2": "" };

siteTest("the real installer gets every file, and the index passes its check", {
  ...Object.fromEntries(Object.entries(AWKWARD).map(([path, text]) => [`skills/tides/${path}`, text])),
  "my #skills/winds/SKILL.md": skill("winds"),
  "dist/knots.zip": zipOf({ "SKILL.md": skill("knots") }),
}, async (site) => {
  const { writes } = await site.update();
  assert.deepEqual(writes.map(({ path }) => path.split(".").at(-1)), ["zip", "json"]);
  assert.deepEqual((await site.check()).findings, []);
  assert.deepEqual((await site.update()).writes, []);
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url }) => {
    const file = site.folder.fileAt(new URL(url));
    return existsSync(file) ? new Response(Deno.readFileSync(file)) : new Response("", { status: 404 });
  });
  const { skills } = await installSkills(`http://127.0.0.1:${server.addr.port}`).finally(() => server.shutdown());
  assert.deepEqual(skills, {
    tides: AWKWARD,
    winds: { "SKILL.md": skill("winds") },
    knots: { "SKILL.md": skill("knots") },
  });
});

Deno.test("skill index: an archive has the same bytes in every time zone and order", async () => {
  const module = new URL("../../src/ard/init/skills_index/zip_skill.ts", import.meta.url);
  const code = `import { zipSkill } from "${module}"; const file = { bytes: new Uint8Array(0) };
    console.log(zipSkill(new Map([["b", file], ["a", file]])).join());`;
  for (const TZ of ["Pacific/Kiritimati", "America/St_Johns"]) {
    const { stdout } = await new Deno.Command(Deno.execPath(), { args: ["eval", code], env: { TZ } }).output();
    assert.equal(lossyText(stdout).trim(), zipOf({ a: "", b: "" }).join());
  }
});

const PRIVATE = {
  ".env": "A=1",
  "lib/.npmrc": "x",
  "id_rsa": "x",
  "prod.env": "x",
  "prod.env.old": "x",
  "credentials.json.bak": "x",
  "terraform.tfstate.backup": "x",
  "secrets.prod.yaml": "x",
  "aws-credentials.json": "x",
  "token.json": "x",
  "account.json": JSON.stringify({ key: `-----BEGIN ${"PRIVATE"} KEY-----\n${"A".repeat(64)}` }),
  "run.log": "x",
  "draft.md": "x",
  "old.md~": "x",
};

siteTest("what is private is left out and named", {
  ...TIDES,
  ...Object.fromEntries(Object.entries(PRIVATE).map(([path, text]) => [`skills/tides/${path}`, text])),
  ".gitignore": "*.log\n",
}, async (site) => {
  Deno.symlinkSync("ports.md", `${site.root}/skills/tides/link.md`);
  const { said } = await site.update({ isExcluded: (path) => path.endsWith("draft.md") });
  assert.deepEqual(site.members(), ["SKILL.md", "ports.md"]);
  for (const path of [...Object.keys(PRIVATE), "link.md"]) {
    assert(said.includes(`skipped skills/tides/${path}: `), path);
  }
});

const ABOUT_SECRETS = ["design-tokens.json", "secrets.md", "secrets.py", "secrets.schema.json"];

siteTest("a file that is only about secrets is packed", {
  ...TIDES,
  ...Object.fromEntries(ABOUT_SECRETS.map((name) => [`skills/tides/${name}`, "x"])),
}, async (site) => {
  await site.update();
  assert.deepEqual(site.members(), ["SKILL.md", "ports.md", ...ABOUT_SECRETS].sort());
});

siteTest("a skill that a build made is packed, though git ignores it", {
  ...TIDES,
  "skills/tides/run.log": "x",
  ".gitignore": "skills/\n*.log\n",
}, async (site) => {
  await site.update();
  assert.deepEqual(site.members(), ["SKILL.md", "ports.md"]);
});

siteTest(
  "scripts stay executable",
  { ...TIDES, "skills/tides/a": "x", "skills/tides/b": "#!/bin/sh" },
  async (site) => {
    Deno.chmodSync(`${site.root}/skills/tides/a`, 0o700);
    await site.update();
    const zip = Deno.readFileSync(site.archive());
    const view = new DataView(zip.buffer);
    const headers = [...zip.keys()].filter((at) => at < zip.length - 4 && view.getUint32(at, true) === 0x02014b50);
    assert.deepEqual(headers.map((at) => view.getUint16(at + 40, true)), [0o100644, 0o100755, 0o100755, 0o100644]);
  },
);

siteTest("only stale archives of its own are removed, and none is overwritten", TIDES, async (site) => {
  await site.update();
  const first = site.archive();
  site.write({ "skills/tides/ports.md": "Cork", [`${FOLDER}/x.packed-${"0".repeat(16)}.zip`]: "mine" });
  assert.deepEqual((await site.update()).removals, [first]);
  Deno.writeTextFileSync(site.archive(), "edited");
  const refused = await site.update();
  assert.deepEqual([refused.writes, refused.removals], [[], []]);
  assert.match(refused.said, /^broken .*delete or rename it/);
  Deno.removeSync(site.archive());
  assert.equal((await site.update()).writes.length, 1);
  Deno.removeSync(`${site.root}/skills`, { recursive: true });
  assert.equal((await site.update()).removals.length, 1);
  assert.deepEqual(site.listings(), []);
});

siteTest(
  "the owner's listings, wording and layout stay",
  { ...TIDES, "winds/SKILL.md": skill("winds") },
  async (site) => {
    const knots = zipOf({ "SKILL.md": skill("knots") });
    const [stale, fresh] = [`sha256:${"0".repeat(64)}`, await digestOf(knots)];
    const line = (name, url, digest) =>
      `\t\t{"name": "${name}", "type": "archive", "description": "Mine", "url": "${url}", "n": 1.0, "digest": "${digest}"}`;
    const index = (...lines) =>
      `{\r\n\t"$schema": "${INDEX_SCHEMA}",\r\n\t"skills": [\r\n${lines.join(",\r\n")}\r\n\t], "z": 1\r\n}`;
    const remote = line("winds", "https://cdn.example/winds.zip", stale);
    const before = [line("lost", "/lost/SKILL.md", stale), remote, line("knots", "k.zip", stale)];
    site.write({ [`${FOLDER}/k.zip`]: knots, [INDEX]: index(...before, line("tides", "/old/SKILL.md", stale)) });
    const { said, removals } = await site.update();
    const { url, digest } = site.listings()[2];
    assert.equal(site.text(), index(remote, line("knots", "k.zip", fresh), line("tides", url, digest)));
    assert.deepEqual([site.members(2), removals], [["SKILL.md", "ports.md"], []]);
    assert.match(said, /skipped winds\/SKILL.md: the skill index already lists/);
  },
);

siteTest("a description follows the skill until the owner rewords it", TIDES, async (site) => {
  await site.update();
  site.write({ "skills/tides/SKILL.md": skill("tides", "Second.") });
  await site.update();
  assert.equal(site.listings()[0].description, "Second.");
  site.write({ [INDEX]: site.text().replace("Second.", "Mine."), "skills/tides/SKILL.md": skill("tides", "Third.") });
  assert.match((await site.update()).said, /description differs/);
  assert.equal(site.listings()[0].description, "Mine.");
});

siteTest("a skill that breaks keeps its last good archive", TIDES, async (site) => {
  await site.update();
  site.write({ "skills/tides/SKILL.md": "no front matter" });
  const { writes, removals } = await site.update();
  assert.deepEqual([writes, removals], [[], []]);
});

siteTest("a name that two skills have is refused, unless they are copies", {
  ...TIDES,
  "a/tides/SKILL.md": skill("tides"),
  "a/winds/SKILL.md": skill("winds"),
  "b/winds/SKILL.md": skill("winds", "Other."),
}, async (site) => {
  assert.match((await site.update()).said, /broken a\/winds\/SKILL.md: .*b\/winds\/SKILL.md, is named "winds" too/);
  assert.deepEqual([site.names(), site.members()], [["tides"], ["SKILL.md", "ports.md"]]);
});

siteTest("a nested skill is listed too, and one at the root is listed alone", {
  ...TIDES,
  "skills/tides/neap/SKILL.md": skill("neap"),
  "skill.md": skill("home"),
}, async (site) => {
  assert.match((await site.update()).said, /neap\/SKILL.md: it lies inside the skill/);
  const types = site.listings().map(({ name, type }) => `${name} ${type}`);
  assert.deepEqual(types, ["home skill-md", "tides archive", "neap skill-md"]);
});

siteTest("what the installer would drop is not listed", {
  ...TIDES,
  ...Object.fromEntries(Array.from({ length: 998 }, (_, n) => [`skills/tides/${n}`, ""])),
  "wrapped.zip": zipOf({ "knots/SKILL.md": skill("knots") }),
  "huge/SKILL.md": skill("huge"),
  "huge/data": "",
}, async (site) => {
  Deno.truncateSync(`${site.root}/huge/data`, 50 * 1024 * 1024);
  const { said } = await site.update();
  assert.match(said, /broken huge\/SKILL.md: .*50 MiB/);
  assert.match(said, /broken wrapped.zip: .*at the root/);
  assert.deepEqual([site.names(), site.members().length], [["tides"], 1000]);
  site.write({ "skills/tides/more": "" });
  assert.match((await site.update()).said, /broken skills\/tides\/SKILL.md: .*1,000 files/);
});

siteTest("an index that is broken or of version 0.1 is left alone", TIDES, async (site) => {
  for (const [text, reason] of [["{", /not JSON/], ["[]", /no list/], ['{"skills":[]}', /version 0\.2\.0/]]) {
    site.write({ [INDEX]: text });
    const { writes, said } = await site.update();
    assert.deepEqual(writes, []);
    assert.match(said, reason);
  }
});

siteTest(
  "an index of more than a thousand skills is checked to its end",
  Object.fromEntries(Array.from({ length: 1001 }, (_, n) => [`s${1000 + n}/SKILL.md`, skill(`s${1000 + n}`)])),
  async (site) => {
    await site.update();
    site.write({ "s2000/SKILL.md": skill("s2000") + "More." });
    assert.deepEqual((await site.check()).findings.map(({ rule }) => rule.id.includes("digest")), [true]);
  },
);

siteTest("a link to a file that was left out is told", {
  ...TIDES,
  "skills/tides/SKILL.md": `${skill("tides")}See [the notes](.notes.md).`,
  "skills/tides/.notes.md": "x",
}, async (site) => {
  assert.match((await site.update()).said, /to do "tides" in the skill index: a check will warn: .*\.notes\.md/);
});
