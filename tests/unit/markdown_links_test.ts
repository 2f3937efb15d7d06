import assert from "node:assert/strict";
import { markdownLinks } from "../../src/artifacts/skills/markdown_links.ts";
import { findingsOf, PACKERS } from "../support/archives.ts";
import { checkBytes } from "../support/artifact.ts";

const CASES = [
  ["[![chart](chart.png)](chart.md)", ["chart.png", "chart.md"]],
  ["[![chart](chart.png)](https://example.com)", ["chart.png", "https://example.com"]],
  ["[a](a.md (A title))", ["a.md"]],
  ["[a.md]: a.md (A title)", ["a.md"]],
  ["Read [the table\nof units](units.md) first.", ["units.md"]],
  ["- Read [the table\n  of units](units.md).", ["units.md"]],
  ["> Read [the table\n> of units](units.md).", ["units.md"]],
  ["Write `see\n[a](a.md)` there, as [b](b.md) does.", ["b.md"]],
  ["[a]: a.md\n[b]: b.md", ["a.md", "b.md"]],
  ["[a\\](a.md)", []],
  ["[a\\]b](a.md)", ["a.md"]],
  ["[a\n\nb](a.md)", []],
  ["[a\n \nb](a.md)", []],
  ["A \\` and [a](a.md) and `b`", ["a.md"]],
  ["`C:\\` and [a](a.md) and `b`", ["a.md"]],
  ["A `\n\n[a](a.md) `", ["a.md"]],
  ["- A `\n- [a](a.md) `", ["a.md"]],
  ["> - A `\n> - [a](a.md) `", ["a.md"]],
  ["# A `\n[a](a.md) `", ["a.md"]],
  ["| A ` |\n| [a](a.md) ` |", ["a.md"]],
];

Deno.test("links are found in nested and wrapped Markdown, each at its place", () => {
  for (const lineEnd of ["\n", "\r\n"]) {
    for (const [body, expected] of CASES) {
      const text = `---\n${body}\n`.replaceAll("\n", lineEnd);
      const links = [...markdownLinks(text, 3)];
      assert.deepEqual(links.map(({ target }) => target), expected, body);
      assert.deepEqual(links.map(({ range }) => range[0]), expected.map((target) => text.lastIndexOf(target)), body);
    }
  }
});

Deno.test("an escaped ampersand in a link is an ampersand", async () => {
  const skill = "---\nname: tides\ndescription: Reads a tide table.\n---\n[a](q&amp;a.md) [b](q\\&a.md)\n";
  assert.deepEqual(findingsOf(await checkBytes(await PACKERS.zip([["SKILL.md", skill], ["q&a.md", "a"]]))), []);
});
