import assert from "node:assert/strict";
import { dirname } from "node:path";
import { initSite } from "../../src/ard/init/init_site.ts";
import { filesBelow, SKIPPED_FOLDERS } from "../../src/io/files.ts";
import { SiteFolder } from "../../src/io/site_folder.ts";

const MANIFEST = ".well-known/ard.json";
const INDEX = ".well-known/agent-skills/index.json";
const OLD = "https://harbour.example/";
const NEW = "https://port.example/";
const skill = (name, description = `Reads ${name}.`) =>
  `---\nname: ${name}\ndescription: ${description}\n---\nSteps.\n`;
const card = (name) =>
  JSON.stringify({
    protocolVersion: "0.3.0",
    name,
    description: "Helps ships.",
    url: `${OLD}a2a`,
    preferredTransport: "JSONRPC",
    version: "1.0.0",
    capabilities: {},
    defaultInputModes: ["text/plain"],
    defaultOutputModes: ["text/plain"],
    skills: [{ id: "help", name: "Help", description: "Helps.", tags: ["sea"] }],
  });

class Site {
  root = Deno.makeTempDirSync();

  write(path, text) {
    Deno.mkdirSync(dirname(`${this.root}/${path}`), { recursive: true });
    Deno.writeTextFileSync(`${this.root}/${path}`, text);
  }

  read = (path) => JSON.parse(Deno.readTextFileSync(`${this.root}/${path}`));
  move = (from, to) => Deno.renameSync(`${this.root}/${from}`, `${this.root}/${to}`);
  entries = () => this.read(MANIFEST).entries.map(({ identifier, url }) => `${identifier} ${url}`);

  edit(path, change) {
    const json = this.read(path);
    change(json);
    this.write(path, JSON.stringify(json));
  }

  async init(base = OLD, options = {}) {
    const result = await initSite(new SiteFolder(this.root, new URL(base)), filesBelow(this.root, SKIPPED_FOLDERS), {
      mode: "update",
      wantsSkillsIndex: true,
      isExcluded: () => false,
      ...options,
    });
    return { ...result, said: result.remarks.map(({ kind, text }) => `${kind} ${text}`).join("\n") };
  }

  async assertSettled(base = OLD) {
    const { changedFiles, said } = await this.init(base, { mode: "check" });
    assert.deepEqual(changedFiles, []);
    assert.doesNotMatch(said, /^(broken|gone|changed)/m);
  }
}

function siteTest(title, test) {
  Deno.test(`update: ${title}`, async () => {
    const site = new Site();
    try {
      site.write("v1/a/agent-card.json", card("Pilot"));
      site.write("v1/tides/SKILL.md", skill("tides"));
      await site.init();
      await test(site);
    } finally {
      Deno.removeSync(site.root, { recursive: true });
    }
  });
}

siteTest("the saved address tells a site whose domain and paths all changed", async (site) => {
  site.move("v1", "v2");
  await site.init(NEW, { savedBase: new URL(OLD) });
  assert.deepEqual(site.entries(), [
    `urn:air:port.example:pilot ${NEW}v2/a/agent-card.json`,
    `urn:air:port.example:tides ${NEW}v2/tides/SKILL.md`,
  ]);
  await site.assertSettled(NEW);
});

siteTest("without the saved address, such a move is a fault and doubles no entry", async (site) => {
  const before = site.entries();
  site.move("v1", "v2");
  const { remarks } = await site.init(NEW, { savedBase: new URL(NEW) });
  assert.deepEqual(site.entries(), before);
  assert.equal(remarks.filter(({ kind, isFault }) => kind === "changed" && isFault).length, 2);
});

siteTest("a saved address whose entries fit no file here is another site's", async (site) => {
  const before = site.entries();
  Deno.removeSync(`${site.root}/v1`, { recursive: true });
  site.write("b/agent-card.json", card("Tug").replace("Helps ships.", "Tows."));
  await site.init(NEW, { savedBase: new URL(OLD) });
  assert.deepEqual(site.entries(), [...before, `urn:air:port.example:tug ${NEW}b/agent-card.json`]);
});

siteTest("absolute addresses in the index follow the site, and a partner's stays", async (site) => {
  const partner = "https://partner.example/winds/SKILL.md";
  site.edit(INDEX, ({ skills }) => {
    skills[0].url = `${OLD}v1/tides/SKILL.md`;
    skills.push({ ...skills[0], name: "winds", url: partner });
  });
  await site.init(NEW);
  assert.deepEqual(site.read(INDEX).skills.map(({ url }) => url), [`${NEW}v1/tides/SKILL.md`, partner]);
  await site.assertSettled(NEW);
});

siteTest("an entry follows its card when another takes its place, and when two swap", async (site) => {
  const cards = () => site.entries().filter((each) => each.endsWith("card.json"));
  const at = (pilot, tug) => [
    `urn:air:harbour.example:pilot ${OLD}v1/${pilot}/agent-card.json`,
    `urn:air:harbour.example:tug ${OLD}v1/${tug}/agent-card.json`,
  ];
  site.move("v1/a", "v1/b");
  site.write("v1/a/agent-card.json", card("Tug"));
  assert.doesNotMatch((await site.init(OLD, { mode: "add" })).said, /there is no/);
  await site.init();
  assert.deepEqual(cards(), at("b", "a"));
  site.write("v1/a/agent-card.json", card("Pilot"));
  site.write("v1/b/agent-card.json", card("Tug"));
  await site.init();
  assert.deepEqual(cards(), at("a", "b"));
  await site.assertSettled();
});

siteTest("an entry stays with a card that is renamed in place", async (site) => {
  site.write("v1/a/agent-card.json", card("Tug"));
  await site.assertSettled();
});

siteTest("packing a missing archive again is no fault", async (site) => {
  site.write("v1/tides/ports.md", "Brest");
  await site.init();
  Deno.removeSync(`${site.root}/${dirname(INDEX)}/${site.read(INDEX).skills[0].url}`);
  const { said, changedFiles } = await site.init();
  assert.equal(changedFiles.length, 1);
  assert.doesNotMatch(said, /^broken/m);
  await site.assertSettled();
});

siteTest("a skill that is renamed with its folder keeps the owner's wording in the index", async (site) => {
  site.edit(INDEX, ({ skills }) => Object.assign(skills[0], { description: "Mine.", "x-team": "sea" }));
  site.move("v1/tides", "v1/ebb");
  site.write("v1/ebb/SKILL.md", skill("ebb", "Reads tides."));
  await site.init();
  const listings = site.read(INDEX).skills.map((each) => [each.name, each.description, each["x-team"]]);
  assert.deepEqual(listings, [["ebb", "Mine.", "sea"]]);
  await site.assertSettled();
});

siteTest("a skill that is excluded is not said to be gone", async (site) => {
  const isExcluded = (path) => path.endsWith("SKILL.md");
  const files = filesBelow(site.root, SKIPPED_FOLDERS, isExcluded);
  const options = { mode: "check", wantsSkillsIndex: false, isExcluded };
  const { remarks } = await initSite(new SiteFolder(site.root, new URL(OLD)), files, options);
  assert.match(remarks.find(({ kind }) => kind === "removed").text, /SKILL\.md is excluded/);
});
