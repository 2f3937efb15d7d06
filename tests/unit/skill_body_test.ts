import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { checkOf, findingsOf, PACKERS } from "../support/archives.ts";
import { checkBytes } from "../support/artifact.ts";
import { cliJson } from "../support/cli.ts";
import { property, soup } from "../support/property.ts";

const skill = (body) => `---\nname: tides\ndescription: Reads a tide table.\n---\n${body}\n`;
const FILES = { "references/units.md": "u", "references/two words.md": "w", "scripts/run(1).sh": "r" };

/** In a process of its own: Deno.chdir would move every test file, since they share one. */
async function checkFromInside(cwd) {
  const { target } = await cliJson(["artifact", "SKILL.md"], { cwd });
  return { findings: target.findings.map((finding) => ({ ...finding, rule: { id: finding.rule } })) };
}

async function onDisk(files, { folder = "tides", isWorkingFolder = false } = {}) {
  const top = Deno.realPathSync(Deno.makeTempDirSync());
  try {
    for (const [path, text] of Object.entries(files)) {
      Deno.mkdirSync(dirname(join(top, folder, path)), { recursive: true });
      Deno.writeTextFileSync(join(top, folder, path), text);
    }
    if (isWorkingFolder) return await checkFromInside(join(top, folder));
    return await checkBytes(files["SKILL.md"], { name: "SKILL.md", url: pathToFileURL(join(top, folder, "SKILL.md")) });
  } finally {
    Deno.removeSync(top, { recursive: true });
  }
}

const HOLDERS = {
  folder: onDisk,
  zip: async (files) => checkBytes(await PACKERS.zip(Object.entries(files))),
  tar: async (files) => checkBytes(await PACKERS.gzip(Object.entries(files))),
};

const HARMLESS = [
  '[a](references/units.md#feet) [b](./references/) [c](references/units.md "Units") [d](references/units.md:12)',
  "[a](<references/two words.md>) [b](references/two%20words.md) [c](scripts/run(1).sh)",
  "[a](scripts/../references/units.md) [b](#top) [c](https://example.com/a.md) [d](mailto:a@example.com)",
  "[a](url) [b]({baseDir}/a.md) [c]($ROOT/a.md) [d](path/to/a.md) [e](/docs/a) [f](example.com/a) [g](...)",
  "`[a](a.md)` and ``[b](b.md)`` and handlers[name](event.data) and \\[c](c.md)",
  "````md\n```\n[a](a.md)\n```\n[b](b.md)\n````",
  "- Step\n  ~~~\n  [a](a.md)\n  ~~~",
  "Text\n\n    [a](a.md)",
  "<!-- [a](a.md) --> <!--\n[b](b.md)\n-->",
  "[^1]: notes.md",
];

const BROKEN = [
  ["[a](references/datums.md) and [again](references/datums.md#x)", /"references\/datums.md", which its folder lacks/],
  ["![a](assets/chart.png)", /assets\/chart.png/],
  ["[`a`][1]\n\n[1]: datums.md", /datums.md/],
  ["```\ncode\n```\n<!-- c -->\n1. Step\n    - [`a`](a.md)", /"a.md"/],
  ["[a](References/Units.md)", /write "references\/units.md"/],
  ["[a](references\\units.md)", /write "references\/units.md"/],
  ["[a](references/unit.md)", /write "references\/units.md"/],
  ["[a](../charts/SKILL.md)", /leaves/],
  ["[a](references/../../a.md)", /leaves/],
  ["[a](/Users/me/a.md)", /leaves/],
];

for (const [kind, check] of Object.entries(HOLDERS)) {
  Deno.test(`in a ${kind}, good links, code and placeholders raise nothing`, async () => {
    for (const body of HARMLESS) {
      const result = await check({ ...FILES, "SKILL.md": skill(body) });
      assert.deepEqual(findingsOf(result), [], body);
      assert.equal(checkOf(result, "skill-links").outcome, "passed");
    }
  });

  Deno.test(`in a ${kind}, a link to a file that is missing or outside is one warning`, async () => {
    for (const [body, words] of BROKEN) {
      const result = await check({ ...FILES, "SKILL.md": skill(body).replaceAll("\n", "\r\n") });
      assert.deepEqual(findingsOf(result), ["warning skill-links"], body);
      assert.match(`${result.findings[0].message} ${result.findings[0].fix}`, words);
    }
  });
}

Deno.test("a broken link is shown at its address", async () => {
  const { place } = (await onDisk({ "SKILL.md": skill("See [a.md](a.md).") })).findings[0];
  assert.deepEqual([place.line, place.column], [5, 12]);
});

Deno.test("a plugin's skill is compared with its own folder", async () => {
  const members = {
    "plugin.json": '{"$schema":"https://agent-plugins.org/schemas/1.0.0/plugin.schema.json","name":"sea"}',
    "b.md": "b",
    "skills/tides/a.md": "a",
    "skills/tides/SKILL.md": skill("[a](a.md) [again](../tides/a.md) [b](b.md)"),
  };
  const { findings } = await HOLDERS.zip(members);
  assert.deepEqual(findings.map(({ message }) => message), ['the skill links to "b.md", which its folder lacks']);
});

Deno.test("links that were not looked up do not pass", async () => {
  assert.equal(checkOf(await checkBytes(skill("[a](a.md)")), "skill-links").outcome, "not-offered");
  const many = Array.from({ length: 1001 }, (_, n) => `[a](${n}.md)`).join("\n");
  assert.equal(checkOf(await checkBytes(skill(many)), "skill-links").outcome, "not-verified");
});

Deno.test("long instructions get a note", async () => {
  assert.deepEqual(findingsOf(await checkBytes(skill("Line\n".repeat(500)))), []);
  for (const body of ["Line\n".repeat(501), "word ".repeat(10_001)]) {
    assert.deepEqual(findingsOf(await checkBytes(skill(body))), ["note skill-length"]);
  }
});

Deno.test("the name of a repository's own folder is not compared with the skill's", async () => {
  const files = { "SKILL.md": skill("Look it up.") };
  const warned = ["warning skill-folder"];
  for (
    const [more, options, expected] of [
      [{ ".git": "" }, { folder: "clone" }, []],
      [{}, { folder: "download", isWorkingFolder: true }, []],
      [{}, { folder: "other" }, warned],
      [{}, { folder: "skills/other", isWorkingFolder: true }, warned],
      [{ "../.git": "" }, { folder: "other", isWorkingFolder: true }, warned],
    ]
  ) assert.deepEqual(findingsOf(await onDisk({ ...files, ...more }, options)), expected, options.folder);
  const at = (path) => checkBytes(files["SKILL.md"], { url: `https://raw.githubusercontent.com/a/b/${path}` });
  assert.deepEqual(findingsOf(await at("main/SKILL.md")), []);
  assert.deepEqual(findingsOf(await at("main/other/SKILL.md")), warned);
});

const PIECES = ["[", "]", "(", ")", "[a](", "../", "a.md", "%", "\n", " ", "`", "<", ">", "<!--", ":", "\\", "%00"];
property("no Markdown inside a code block raises anything", [soup(PIECES)], async (text) => {
  assert.deepEqual(findingsOf(await checkBytes(skill(`~~~\n${text}\n~~~`))), []);
  for (const { severity } of (await checkBytes(skill(text))).findings) assert.equal(severity, "warning");
});
