// A starting point for an adapter. It passes the core profile with a tiny parser of its own:
//   ard-check agentrc suite --impl "node examples/agentrc/adapter.mjs"
// Call your implementation in its place, then add an operation and a profile at a time.
import { readFileSync } from "node:fs";

const KEYWORDS = ["AGENT", "FROM", "CMD", "TOOL", "MOUNT", "CRED", "URL", "POLICY", "AUDIT"];

function parse({ agentfile }) {
  const directives = [];
  let block;
  for (const [index, text] of readFileSync(agentfile, "utf8").split(/\r?\n/).entries()) {
    if (block) {
      if (text.trim() === "END") block = undefined;
      else block.body += `${text}\n`;
      continue;
    }
    const [keyword, ...words] = text.replace(/(^|\s)#.*/, "").trim().split(/\s+/);
    if (keyword === "") continue;
    if (!KEYWORDS.includes(keyword)) return { status: "refused", message: `line ${index + 1}: unknown directive` };
    directives.push({ keyword, arguments: words, line: index + 1 });
    if (keyword === "POLICY") block = Object.assign(directives.at(-1), { body: "" });
  }
  return block ? { status: "refused", message: "a block is not closed" } : { status: "ok", directives };
}

const operations = {
  describe: () => ({ status: "ok", profiles: ["agentrc/core-agentfile/v0.1"] }),
  parse,
  validate: parse,
};

const request = JSON.parse(readFileSync(0, "utf8"));
console.log(JSON.stringify(operations[request.operation]?.(request) ?? { status: "unsupported" }));
