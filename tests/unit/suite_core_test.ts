import { after, catches, editing, spares } from "../support/adapters.ts";

const CORE = ["AGENT", "FROM", "CMD", "TOOL", "MOUNT", "CRED", "URL", "POLICY", "AUDIT"];

/** A small parser of the core directives, in which one decision at a time is made differently. */
function parser({
  lineEnd = /\r?\n/,
  comment = /(^|[ \t])#.*/,
  tokens = (line) => line.split(/[ \t]+/).filter(Boolean),
  isEnd = (line) => line === "END",
  isKnown = (keyword) => CORE.includes(keyword),
  skipsUnknown = false,
} = {}) {
  const parse = ({ agentfile }) => {
    const directives = [];
    let block;
    for (const [at, text] of Deno.readTextFileSync(agentfile).split(lineEnd).entries()) {
      if (block) {
        if (isEnd(text)) block = undefined;
        else block.body += `${text}\n`;
        continue;
      }
      const [keyword, ...words] = text.startsWith("# syntax=") ? [] : tokens(text.replace(comment, ""));
      if (!keyword || (skipsUnknown && !isKnown(keyword))) continue;
      if (!isKnown(keyword)) return { status: "refused" };
      directives.push({ keyword, arguments: words, line: at + 1 });
      if (keyword === "POLICY") block = Object.assign(directives.at(-1), { body: "" });
    }
    return { status: "ok", directives };
  };
  return { parse, validate: parse };
}

for (const id of ["core-parse-minimal", "core-policy-block", "core-comments", "core-white-space", "core-keywords"]) {
  spares(id, "knows only the core directives", parser());
}
spares("unknown-required-directive", "knows only the core directives", parser());

const reordering = (order) => ({ parse: after(({ directives }) => ({ directives: order(directives) })) });
catches("core-parse-minimal", "loses the order", reordering((tree) => tree.toReversed()), /source order/);
catches(
  "core-keywords",
  "groups directives by keyword",
  reordering((tree) => [...Map.groupBy(tree, ({ keyword }) => keyword).values()].flat()),
  /core directive was dropped, moved/,
);
catches("core-policy-block", "strips comments from blocks", { parse: editing(/^# \w+\n/m) }, /body .* was changed/);
catches("core-policy-block", "ends a block at any END", parser({ isEnd: (line) => /^\s*END/.test(line) }), /refuses/);
catches("core-policy-block", "reads a block as directives", {
  parse: editing(/^POLICY\n[^]*?^(TOOL.*\n)/m, "$1$&"),
}, /read as directives/);

catches("core-comments", "has no comments", parser({ comment: /$^/ }), /refuses to parse a file with comments/);
catches("core-comments", "has no trailing comments", parser({ comment: /^\s*#.*/ }), /comments were not told/);
catches("core-comments", "has only trailing comments", parser({ comment: /\s#.*/ }), /refuses/);
catches("core-comments", "cuts a token at #", parser({ comment: /#.*/ }), /comments were not told/);
catches("core-white-space", "has no CRLF", parser({ lineEnd: "\n" }), /CRLF/);
catches("core-white-space", "splits at single spaces", parser({ tokens: (line) => line.trim().split(" ") }), /tabs/);

catches(
  "core-keywords",
  "knows only the keywords of the minimal file",
  parser({ isKnown: (keyword) => ["AGENT", "CMD", "TOOL", "AUDIT", "POLICY"].includes(keyword) }),
  /refuses to parse a file with all nine/,
);
catches("core-keywords", "drops what it does not support", parser({ skipsUnknown: true }), /optional directive/);

catches("unknown-required-directive", "skips unknown lines", parser({ skipsUnknown: true }), /agrees to validate/);
catches(
  "unknown-required-directive",
  "refuses one fixed keyword",
  parser({ isKnown: (keyword) => keyword !== "CONFINE" }),
  /agrees to validate/,
);
catches(
  "unknown-required-directive",
  "matches by prefix",
  parser({ isKnown: (word) => CORE.some((each) => word.startsWith(each)) }),
  /"TOOL\w/,
);
catches(
  "unknown-required-directive",
  "ignores case",
  parser({ isKnown: (keyword) => CORE.includes(keyword.toUpperCase()) }),
  /"tool /,
);
catches("unknown-required-directive", "skips a Dockerfile's lines", { validate: editing(/^COPY.*/m) }, /"COPY /);
catches(
  "unknown-required-directive",
  "skips lines that it cannot read",
  { validate: editing(/^.*\u200B.*/m) },
  /agrees/,
);
catches(
  "unknown-required-directive",
  "refuses everything",
  { validate: () => ({ status: "refused" }) },
  /refuses to validate/,
);
