import assert from "node:assert/strict";
import { noColour } from "../../src/report/paint.ts";
import { textFindings } from "../../src/report/text_findings.ts";
import { check, entry, manifestOf } from "../support/manifest.ts";

const render = async (input) => textFindings((await check(input)).findings, noColour);

Deno.test("a finding shows the source line with only the wrong characters underlined", async () => {
  const lines = (await render(manifestOf({ identifier: "urn:ai:example.com:tides" }))).split("\n");
  assert.deepEqual(lines.slice(0, 6), [
    'error[identifier-urn]: identifier starts with "urn:ai:", but ARD requires "urn:air:"',
    "  --> ard.json:4:26  (/entries/0/identifier)",
    "   |",
    ' 4 |       "identifier": "urn:ai:example.com:tides",',
    '   |                          ^^ expected "air"',
    "   |",
  ]);
});

Deno.test("the underline stays in place after tabs, escapes and wide characters", async () => {
  const text = JSON.stringify({ entries: [{ 名: 1, ...entry({ identifier: "urn:ai:example.com:t" }) }] })
    .replace('"identifier":"urn', '\t"identifier":"\\u0075rn');
  const [source, underline] = (await render(text)).split("\n").slice(3);
  assert.equal(underline.indexOf("^^"), source.indexOf("ai:") + 1);
});

Deno.test("one fault over 200 entries is one group with a count and the first places", async () => {
  const text = await render(
    manifestOf(...Array.from({ length: 200 }, (_, n) => ({ identifier: `urn:ai:example.com:n${n}` }))),
  );
  assert.equal(text.match(/error\[/g).length, 1);
  assert.match(text, /\(200 times\)[^]*\/entries\/3\/identifier[^]*196 more/);
});

Deno.test("text from a manifest cannot drive a terminal or a CI runner", async () => {
  const hostile = "\x1b[2J\n::error::x ##[error] \u202e\x9b";
  const text = await render({ [hostile]: 1, ...manifestOf({ identifier: hostile, metadata: { [hostile]: [] } }) });
  assert.doesNotMatch(text.replaceAll("\n", ""), /[\p{Cc}\u202e]|##\[/u);
  assert.doesNotMatch(text, /^\s*::/m);
});
