import assert from "node:assert/strict";
import * as fc from "fast-check";
import { UsageError } from "../../src/cli/usage/command.ts";
import { targetsIn as rowsIn } from "../../src/cli/input/target_list.ts";
import { looksLikeUrl } from "../../src/io/http/url.ts";

const targetsIn = async (text, path) => (await rowsIn(text, path)).map(({ target }) => target);
const BOTH = ["a.example", "b.example"];
const read = [
  ["a.example,bob@corp.example\nb.example,eve@corp.example", BOTH],
  ["1,a.example\r\n2,b.example\r\n,\r\n", BOTH],
  ["Domain\na.example # ours\n\n# later\nb.example", BOTH],
  ['Our sites\nName;Web site;Mail domain\n"A; #1";"a.example";corp.example\nB, Inc.;b.example;corp.example', BOTH],
  ["url\ttarget\nx.example\ta.example\n\tb.example", BOTH],
  ["#N/A,a.example\n# 3,c.example\n#REF!,b.example", BOTH],
  ["Ticket,Domain\n#101,a.example\n102,b.example", BOTH],
  ["#101\ta.example\n #102\tb.example", BOTH],
  ["#101 a.example\n#102 b.example # ours", BOTH],
  ["#;Site;Mail domain\n#ops;a.example;corp.example\n#1 Plumbing;b.example;corp.example", BOTH],
  ["a.example,Ann\n#c.example,Cy\n#101, and others, left\nb.example,Bob", BOTH],
  // These headings are also folders of the working directory.
  ["docs,target\n1,a.example\n2,b.example", BOTH],
  ["url;src\na.example;1\nb.example;2", BOTH],
  ["a.example\n# 101 c.example\n#102 is closed\nb.example", BOTH],
  ["1   a.example\n2   b.example", BOTH],
  ['"a.example"\n"b.example"', BOTH],
  ["https://a.example/?ids=1,2"],
  ["https://a.example/x,y/ard.json"],
  ["me:secret@a.example"],
  ["not built/my ard.json"],
  ["site\n./public"],
  ["a.example\nnot a target\nb.example"],
];
for (const [text, expected = text.split("\n")] of read) {
  Deno.test(`the list ${JSON.stringify(text)} is read`, async () => {
    assert.deepEqual(await targetsIn(text, "list"), expected);
  });
}

const refused = [
  ["a.example\n#101,c.example\n#102,d.example\n#103,e.example\nb.example", /line 2 could be a comment/],
  ["#7 gone.json\n./ard.json", /line 1 could be a comment/],
  ["#7 a.json\n#8 b.json\n9 c.json", /line 1 could be a comment/],
  ["a.example,b.example", /columns 1 and 2 could each/],
  ["url,domain\na.example,b.example", /columns 1 and 2 could each/],
  ["a.example\nb.example\nhttps://c.example,bob@corp.example", /line 3 has an e-mail address/],
  ["bob@corp.example", /line 1 has an e-mail address/],
  ["name,url\nShop,corp.example,a.example", /line 2 has 3 columns, not 2/],
  ["url,mail\n,bob@corp.example", /line 2 has no domain, URL or path in column 1/],
  ["Rang;Seite\n1;a.example", /line 1 .* in a header row/],
  ['1,a.example\n2,"b.example\n3,c.example', /quotation mark on line 2/],
  ["1,bob@corp.example", /no column holds/],
];
for (const [text, cause] of refused) {
  Deno.test(`the list ${JSON.stringify(text)} is refused`, async () => {
    await assert.rejects(targetsIn(text, "list"), (error) => error instanceof UsageError && cause.test(error.message));
  });
}

Deno.test("no mix of columns and separators yields the host of an e-mail address", async () => {
  const cell = fc.constantFrom("a.example", "https://a.example", "bob@corp.example", "mailto:b@corp.example", "7", "");
  const line = fc.tuple(fc.array(cell, { maxLength: 3 }), fc.constantFrom(",", ";", "\t", " ", "|", ", "));
  await fc.assert(
    fc.asyncProperty(fc.array(line, { maxLength: 4 }), async (lines) => {
      const text = lines.map(([cells, separator]) => cells.join(separator)).join("\n");
      const targets = await targetsIn(text, "list").catch((error) => (assert.ok(error instanceof UsageError), []));
      for (const target of targets) {
        const url = looksLikeUrl(target) ? target : `https://${target}`;
        assert.ok(!URL.canParse(url) || new URL(url).hostname !== "corp.example", target);
      }
    }),
    { seed: 1, numRuns: 2000 },
  );
});
