import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { checkBytes } from "../support/artifact.ts";
import { property, soup } from "../support/property.ts";

const type = "application/agent-skills+md";
const GOOD = "name: tides\ndescription: Reads a tide table.\n";
const skill = (fields) => `---\n${fields}---\nLook it up.\n\n---\nname: Not front matter\n`;
const summary = ({ findings }) =>
  findings.map(({ severity, rule, place }) => `${severity} ${rule.id} ${place.line}:${place.column}`);
const outcome = ({ checks }, id) => checks.find(({ rule }) => rule.id === id).outcome;

const CASES = [
  ["a clean skill", skill(GOOD)],
  [
    "every optional field",
    skill(`${GOOD}license: MIT\ncompatibility: git\nallowed-tools: Read\nmetadata:\n  v: "1"\n`),
  ],
  ["an alias", skill("name: &n tides\ndescription: *n\n"), "warning skill-portable 2:7", /anchor/],
  ["a padded closing line and no body", `---\n${GOOD}---\t`],
  [
    "signs inside texts",
    skill('name: a\ndescription: |\n  R&D!\t= \\/\nlicense: "2025-01-02"\ncompatibility: "\\\\/ &a"\n'),
  ],
  ["a space after the opening", `--- \n${GOOD}---\n`, "warning skill-front-matter 1:1", /"skills" installer skips/],
  ["a tab after the opening", `---\t\n${GOOD}---\n`, "error skill-front-matter 1:1", /a tab/],
  ["four closing hyphens", `---\n${GOOD}----\n`, "warning skill-front-matter 4:1", /only ---/],
  ["four opening hyphens", `-${skill(GOOD)}`, "error skill-front-matter 1:1", /opens with "----"/],
  ["no opening line", `${GOOD}---\n`, "error skill-front-matter 1:1", /no opening/],
  ["a comment first", `<!-- MIT -->\n${skill(GOOD)}`, "error skill-front-matter 2:1", /a comment comes before/],
  ["a heading first", `# Tides\n\n${skill(GOOD)}`, "error skill-front-matter 3:1", /a heading comes before/],
  ["a zero-width space first", `\u200b${skill(GOOD)}`, "error skill-front-matter 1:2", /invisible/],
  ["only a rule in the text", "# Tides\n\n---\nMore.\n", "error skill-front-matter 1:1", /no front matter/],
  ["a date as description", skill("name: a\ndescription: 2025-01-02\n"), "warning skill-description 3:14", /a date/],
  ["a date in metadata", skill(`${GOOD}metadata:\n  d: 2025-01-02\n`), "warning skill-optional-fields 5:6", /a date/],
  ["a decimal as name", skill("name: 1.5\ndescription: d\n"), "error skill-name 2:7", /a number/],
  ["an install mark", skill(`${GOOD}metadata:\n  github-ref: a\n`), "warning skill-optional-fields 5:3", /gh skill/],
  ["a hidden skill", skill(`${GOOD}metadata:\n  internal: true\n`), "warning skill-optional-fields 5:13", /hide/],
  ["a tag", skill("name: a\ndescription: !!str d\n"), "warning skill-portable 3:14", /YAML tag/],
  ["a tab in a value", skill("name: a\ndescription: d\te\n"), "warning skill-portable 3:15", /a tab/],
  ["a bare equals sign", skill("name: a\ndescription: =\n"), "warning skill-portable 3:14", /bare =/],
  ["a line separator", skill("name: a\ndescription: d\u2028e\n"), "warning skill-portable 3:15", /gh/],
  ["a JSON escape", skill('name: a\ndescription: "d\\/e"\n'), "warning skill-portable 3:16", /gh/],
  ["hyphens in a value", skill("name: a\ndescription: d --- e\n"), "warning skill-portable 3:16", /its end/],
  ["the longest values", skill(`name: ${"a".repeat(64)}\ndescription: ${"🌊".repeat(1024)}\n`)],
  ["no front matter", "# Tides\n", "error skill-front-matter 1:1", /no front matter/],
  ["a blank first line", `\n${skill(GOOD)}`, "error skill-front-matter 2:1", /white space/],
  ["a code fence", "```md\n" + skill(GOOD), "error skill-front-matter 1:1", /code fence/],
  ["no closing line", `---\n${GOOD}`, "error skill-front-matter 1:1", /never closed/],
  ["empty front matter", skill(""), "error skill-front-matter 2:1", /empty/],
  ["a list", skill("- a\n"), "error skill-front-matter 2:1", /not a mapping/],
  ["a colon in prose", skill("name: a\ndescription: Use when: asked\n"), "error skill-front-matter 3:22", /unquoted/],
  ["prose in stars", skill("name: a\ndescription: *Tides*\n"), "error skill-front-matter 3:14", /starts with "\*"/],
  ["a no-break space", skill("name:\u00a0a\ndescription: d\n"), "error skill-front-matter 2:6", /no-break space/],
  ["a repeated key", skill(`${GOOD}name: b\n`), "error skill-front-matter 4:1", /repeated/],
  ["a byte order mark", `\ufeff${skill(GOOD)}`, "warning skill-front-matter 1:1", /byte order mark/],
  ["no name", skill("description: d\n"), "error skill-name 1:1", /no "name"/],
  ["a capital key", skill("description: d\nName: a\n"), "error skill-name 3:1", /rename "Name"/],
  ["a title as name", skill("name: Tide Tables\ndescription: d\n"), "error skill-name 2:7", /"tide-tables"/],
  ["a double hyphen", skill("name: a--b\ndescription: d\n"), "error skill-name 2:7", /"a-b"/],
  ["a long name", skill(`name: ${"a".repeat(65)}\ndescription: d\n`), "error skill-name 2:7", /65/],
  ["an accent", skill("name: marée\ndescription: d\n"), "warning skill-name 2:7", /"maree"/],
  ["a number as name", skill("name: 2048\ndescription: d\n"), "warning skill-name 2:7", /quotes/],
  ["an empty description", skill("name: a\ndescription:\n"), "error skill-description 3:1", /empty/],
  ["a long description", skill(`name: a\ndescription: ${"d".repeat(1025)}\n`), "error skill-description 3:14", /1,025/],
  [
    "long compatibility",
    skill(`${GOOD}compatibility: ${"c".repeat(501)}\n`),
    "error skill-optional-fields 4:16",
    /501/,
  ],
  ["a list of tools", skill(`${GOOD}allowed-tools:\n  - Read\n`), "warning skill-optional-fields 4:1", /an array/],
  ["a number in metadata", skill(`${GOOD}metadata:\n  v: 1.0\n`), "warning skill-optional-fields 5:6", /a number/],
  ["other keys", skill(`${GOOD}version: "1"\ntags: [a]\n`), "warning skill-portable 4:1", /"tags", and a value/],
  ["a flow mapping", skill(`${GOOD}metadata: {a: b}\n`), "warning skill-portable 4:11", /braces/],
];

for (const [title, text, expected, words] of CASES) {
  Deno.test(`SKILL.md with ${title}, under each line ending`, async () => {
    for (const ending of ["\n", "\r\n"]) {
      const result = await checkBytes(text.replaceAll("\n", ending), { type });
      assert.deepEqual(summary(result), expected ? [expected] : []);
      if (words) assert.match(`${result.findings[0].message} ${result.findings[0].fix}`, words);
      else assert.equal(outcome(result, "skill-name"), "passed");
    }
  });
}

Deno.test("bare carriage returns are read, and called out", async () => {
  const result = await checkBytes(skill("name: A\ndescription: d\n").replaceAll("\n", "\r"), { type });
  assert.deepEqual(summary(result).sort(), ["error skill-name 2:7", "warning skill-front-matter 1:1"]);
});

Deno.test("a SKILL.md in another encoding is told so", async () => {
  const latin = Uint8Array.from(skill("name: a\ndescription: marée\n"), (letter) => letter.charCodeAt(0));
  assert.match((await checkBytes(latin, { type })).findings[0].message, /not UTF-8/);
});

Deno.test("only a file named SKILL.md is compared with its folder", async () => {
  const at = (path) => checkBytes(skill(GOOD), { url: `https://example.com${path}` });
  assert.deepEqual(summary(await at("/other/SKILL.md")), ["warning skill-folder 2:7"]);
  assert.equal(outcome(await at("/tides/SKILL.md"), "skill-folder"), "passed");
  for (const path of ["/SKILL.md", "/skills/tides.md"]) {
    assert.equal(outcome(await at(path), "skill-folder"), "not-offered");
  }
});

Deno.test("front matter past a limit is not verified", async () => {
  const levels = Array.from({ length: 12 }, (_, n) => `k${n + 1}: &a${n + 1} [${`*a${n}, `.repeat(9)}]\n`);
  const tooMuch = [
    `k0: &a0 x\n${levels.join("")}`,
    `a: &a x\nb: [${"*a,".repeat(1001)}]\n`,
    `#${"x".repeat(70_000)}\n`,
  ];
  for (const fields of tooMuch) {
    const result = await checkBytes(skill(GOOD + fields), { type });
    assert.deepEqual(summary(result), []);
    assert.equal(outcome(result, "skill-front-matter"), "not-verified");
  }
});

const PIECES = [
  "name",
  "description",
  "metadata",
  "__proto__",
  ": ",
  "\n",
  "  ",
  "- ",
  "[",
  "]",
  "{",
  "}",
  "&a ",
  "*a",
];
property("any front matter gets a verdict", [soup([...PIECES, "? ", "!!set ", "|", '"', "1", "..."])], async (text) => {
  const { findings, facts } = await checkBytes(skill(`${text}\n`), { type });
  assert.ok(findings.length > 0 || (facts.name && facts.description));
  for (const { place, fix } of findings) assert.ok(place && fix);
});

const CORPUS = new URL("../../../shared/corpus/artifacts/", import.meta.url);
Deno.test("real skills and indexes get their expected verdicts", { ignore: !existsSync(CORPUS) }, async () => {
  const rows = Deno.readTextFileSync(new URL("EXPECTED.tsv", CORPUS)).split("\n").map((line) => line.split("\t"));
  const ours = rows.filter(([, kind]) => /^(skill-md|skills-index)/.test(kind));
  assert.ok(ours.length > 0);
  for (const [name, kind, label] of ours) {
    // The labels are milder than the `skills` installer, which reads nothing from these indexes.
    const expected = kind === "skills-index unknown" ? "error" : label;
    const url = new URL(name, CORPUS);
    const { findings } = await checkBytes(Deno.readFileSync(url), { name, url });
    const worst = ["error", "warning", "note"].find((level) => findings.some(({ severity }) => severity === level));
    assert.equal(worst ?? "clean", expected, name);
  }
});
