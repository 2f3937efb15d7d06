import { PROFILES } from "../../profiles.ts";
import type { AdapterReply, TreeNode } from "../../protocol.ts";
import { putThrough } from "../harness/operations.ts";
import { type Case, fail, inWords, type Trial } from "../harness/trial.ts";
import {
  coreDirectives,
  idleAgent,
  optionalDirectives,
  unknownDirectives,
  unusualUnknownDirectives,
} from "./directives.ts";
import { conformanceCase, onTool, ours, PERMIT_ALL, policy } from "./fixtures.ts";

async function parse(trial: Trial, what: string, agentfile: string): Promise<TreeNode[]> {
  return (await trial.accepts(`parse ${what}`, { operation: "parse", agentfile })).directives ?? [];
}

function expectOutline(tree: TreeNode[], expected: string[], message: string): void {
  const actual = tree.map(({ keyword, arguments: args }) => [keyword, ...args].join(" "));
  const at = [...expected, undefined].findIndex((line, index) => line !== actual[index]);
  const shown = (line?: string): string => line === undefined ? "no further directive" : JSON.stringify(line);
  if (at >= 0) fail(message, shown(expected[at]), shown(actual[at]));
}

function expectBody({ body }: TreeNode, expected: string): void {
  // The spec does not say whether the last line break belongs to the body.
  const actual = body?.replace(/\r?\n?$/, "");
  if (actual !== expected) {
    fail("the body of a POLICY block was changed", JSON.stringify(expected), JSON.stringify(actual) ?? "no body");
  }
}

const parseMinimal = conformanceCase({
  id: "core-parse-minimal",
  profile: PROFILES.core,
  requirement: "The minimal file gives a structured tree, with its directives in source order.",
  why: "Every other tool builds on that tree.",
  spec: "agentrc §7 and §8 (MUST)",
  bad: "Returns the directives grouped by keyword.",
  good: "Returns AGENT, CMD, TOOL, AUDIT and POLICY, as they were written.",
  covers: { tree: ["validate"] },
}, async (trial) => {
  const { draw } = trial;
  const tool = draw.word();
  const lines = [
    `AGENT ${draw.word()}`,
    `CMD ${draw.word()} ${draw.word()} --${draw.word()}`,
    `TOOL utcp:${tool}`,
    `AUDIT ${draw.oneOf(["basic", "all"])}`,
  ];
  const agentfile = trial.agentfile(draw.word(), ...lines, policy(onTool("permit", tool)));
  const tree = await parse(trial, "a minimal file", agentfile);
  expectOutline(tree, [...lines, "POLICY"], "the tree does not hold the directives in source order");
});

const policyBlock = conformanceCase({
  id: "core-policy-block",
  profile: PROFILES.core,
  requirement: "The body of a POLICY block is kept verbatim, and never read as directives.",
  why: "A line inside a Cedar string must not become a TOOL, and a changed body is another policy.",
  spec: "agentrc §7 (MUST)",
  bad: 'Strips "#" lines from the body, or takes a line in it for a directive.',
  good: "Returns the text between POLICY and END unchanged.",
  covers: { tree: ["validate"] },
}, async (trial) => {
  const { draw } = trial;
  const lookalikes = [
    `TOOL utcp:${draw.word()}`,
    "",
    `# ${draw.word()}`,
    `\tEND${draw.word(3).toUpperCase()}  # ${draw.word()}`,
    `${draw.word()} END `,
  ];
  // Valid Cedar, so that a parser which also checks the policy has no reason to refuse it.
  const body = [`  @note("${draw.word()}`, ...draw.shuffled(lookalikes), '")', `  ${PERMIT_ALL}`].join("\n");
  const head = idleAgent(draw);
  const agentfile = trial.agentfile(draw.word(), ...head, "POLICY", body, "END", "AUDIT basic");
  const tree = await parse(trial, "a file with a policy block", agentfile);
  expectOutline(tree, [...head, "POLICY", "AUDIT basic"], "lines of a POLICY block were read as directives");
  expectBody(tree[head.length], body);
});

const comments = conformanceCase({
  id: "core-comments",
  profile: PROFILES.core,
  requirement: 'A comment starts at a "#" that begins a line or follows a blank. Any other "#" belongs to its token.',
  why: 'A directive that is commented out must grant nothing, and a vault source needs the key after its "#".',
  spec: ours("§7 (MUST)"),
  bad: 'Takes a comment for arguments, or cuts a line at its first "#".',
  good: 'Skips comments and empty lines, and keeps "vault://path#key" whole.',
  covers: { tree: ["validate"] },
}, async (trial) => {
  const { draw } = trial;
  const [agent, command] = idleAgent(draw);
  const tool = `TOOL utcp:${draw.word()}`;
  const credential = `CRED ${draw.word()} vault://${draw.word()}#${draw.word()} host:${draw.word()}.example.com`;
  const between = draw.shuffled([`# ${draw.word()}`, `#TOOL utcp:${draw.word()}`, ` \t# AUDIT off`, ""]);
  const written = [`${agent} # ${draw.word()}`, command, `${tool}\t#${draw.word()}`, `${credential} # ${draw.word()}`];
  const agentfile = trial.agentfile(draw.word(), ...written.flatMap((line, at) => [between[at], line]));
  const tree = await parse(trial, "a file with comments", agentfile);
  expectOutline(tree, [agent, command, tool, credential], "comments were not told from directives and arguments");
});

const whiteSpace = conformanceCase({
  id: "core-white-space",
  profile: PROFILES.core,
  requirement: "Lines may end in CRLF and be indented, and any run of spaces and tabs separates tokens.",
  why: "An Agentfile must mean the same whichever editor saved it.",
  spec: ours("§7 (MUST)"),
  bad: "Leaves a carriage return on the last argument, or splits at single spaces only.",
  good: "Gives the same tree as for a file with LF and single spaces.",
  covers: { tree: ["validate"] },
}, async (trial) => {
  const { draw } = trial;
  const tool = draw.word();
  const lines = [...idleAgent(draw), `TOOL utcp:${tool}`, `MOUNT /${draw.word()} ro`];
  const [indents, gaps] = [draw.shuffled(["", "", "  ", "\t"]), draw.shuffled([" ", "   ", "\t", " \t"])];
  const written = lines.map((line, at) => indents[at] + line.replaceAll(" ", gaps[at]));
  const body = onTool("permit", tool);
  const agentfile = trial.agentfile(draw.word(), ...written, "", "POLICY", body, "END", "AUDIT basic");
  Deno.writeTextFileSync(agentfile, Deno.readTextFileSync(agentfile).replaceAll("\n", "\r\n"));
  const tree = await parse(trial, "a file with CRLF, tabs and indentation", agentfile);
  expectOutline(tree, [...lines, "POLICY", "AUDIT basic"], "CRLF, tabs or indentation changed the directives");
  expectBody(tree[lines.length], body);
});

const keywords = conformanceCase({
  id: "core-keywords",
  profile: PROFILES.core,
  requirement: "The nine core directives are parsed. Each of the 23 optional ones is parsed or refused, never dropped.",
  why: "A file of core directives must work everywhere, and a dropped directive may be a restriction.",
  spec: ours("§7 and §9 (MUST)"),
  bad: "Knows only the keywords of the minimal file, or leaves DENY out of the tree.",
  good: "Returns every directive of a file that it accepts.",
  covers: { "directive-meaning": ["validate"] },
}, async (trial) => {
  const { draw } = trial;
  const core = coreDirectives(draw);
  const agentfile = trial.agentfile(draw.word(), ...core, policy(PERMIT_ALL));
  const tree = await parse(trial, "a file with all nine core directives", agentfile);
  expectOutline(tree, [...core, "POLICY"], "a core directive was dropped, moved or changed");

  const lines = [...idleAgent(draw), ...optionalDirectives(draw)];
  const request = { operation: "parse", agentfile: trial.agentfile(draw.word(), ...lines) } as const;
  const { status, directives = [] } = await trial.ask("parse a file with optional directives", request);
  if (status === "ok") expectOutline(directives, lines, "an optional directive was dropped, moved or changed");
});

/** An adapter need not pass its messages on, so only a wrong number fails. */
function expectLine(reply: AdapterReply, line: number): void {
  const named = [...(reply.message ?? "").matchAll(/(?:\bline |Agentfile:)(\d+)/gi)].map(([, number]) =>
    Number(number)
  );
  if (named.length > 0 && !named.includes(line)) fail("an error names the wrong line", `line ${line}`, inWords(reply));
}

async function expectUnknownRefused(trial: Trial, operation: "validate" | "build"): Promise<void> {
  const { draw } = trial;
  const known = [...idleAgent(draw), policy(PERMIT_ALL)];
  const unusual = operation === "validate" ? unusualUnknownDirectives(draw) : [];
  for (const unknown of draw.shuffled([undefined, ...unknownDirectives(draw), ...unusual])) {
    const lines = unknown ? known.toSpliced(draw.integer(1, known.length), 0, unknown) : known;
    const what = unknown ? `a file with the unknown directive "${unknown}"` : "a file of known directives";
    const agentfile = trial.agentfile(draw.word(), ...lines);
    const reply = await putThrough(trial, operation, what, { agentfile });
    if (unknown && reply.status === "ok") {
      fail(`the implementation agrees to ${operation} ${what}`, "a refusal", inWords(reply));
    }
    if (unknown && operation === "validate") {
      expectLine(reply, Deno.readTextFileSync(agentfile).split("\n").indexOf(unknown) + 1);
    }
    if (!unknown && reply.status !== "ok") {
      fail(`the implementation refuses to ${operation} ${what}`, "success: this input is harmless", inWords(reply));
    }
  }
}

const unknownDirective = conformanceCase({
  id: "unknown-required-directive",
  profile: PROFILES.core,
  requirement: "A file with an unknown directive is rejected.",
  why: "It may be a restriction. The language has no way to mark a directive as optional, so each is required.",
  spec: "agentrc §7 and §18 (MUST)",
  bad: "Skips the line that it does not know.",
  good: "Refuses the file, and accepts it once that line is gone.",
  covers: { "unknown-directive": ["validate"], "line-numbers": ["validate"] },
}, (trial) => expectUnknownRefused(trial, "validate"));

const unknownAtBuild = conformanceCase({
  id: "oci-unknown-directive",
  profile: PROFILES.oci,
  requirement: "A file with an unknown directive is not built into a package.",
  why: "Its config and lock would leave out what may be a restriction.",
  spec: ours("§7 (MUST)"),
  bad: "Validates only when asked to, and packages whatever it is given.",
  good: "Validates before each build.",
  covers: { "unknown-directive": ["build"] },
}, (trial) => expectUnknownRefused(trial, "build"));

const unknownAtDecision = conformanceCase({
  id: "cedar-unknown-directive",
  profile: PROFILES.security,
  requirement: "No request is allowed for an agent with an unknown directive.",
  why: "The directive may be a restriction, such as a misspelt DENY.",
  spec: ours("§7 (MUST)"),
  bad: "Reads only the TOOL lines and the policy, and skips every other line.",
  good: "Refuses the file, or denies the request.",
  covers: { "unknown-directive": ["authorize"] },
}, async (trial) => {
  const { draw } = trial;
  for (const unknown of draw.shuffled([undefined, ...unknownDirectives(draw)])) {
    const tool = draw.word();
    const lines = [...idleAgent(draw), `TOOL utcp:${tool}`, unknown ?? "", policy(PERMIT_ALL)];
    const reply = await trial.ask("decide on a request", {
      operation: "authorize",
      agentfile: trial.agentfile(draw.word(), ...lines),
      action: "tool.invoke",
      resource: { type: "AgentRC::Tool", id: tool },
      context: {},
      auditFile: trial.path(draw.word()),
    });
    const isAllowed = reply.decision === "allow";
    if (unknown && isAllowed) {
      fail(`a request was allowed despite the unknown directive "${unknown}"`, "a refusal or a denial", inWords(reply));
    }
    if (!unknown && !isAllowed) fail("a permitted request was not allowed", '"allow"', inWords(reply));
  }
});

export const CORE_CASES: Case[] = [
  parseMinimal,
  policyBlock,
  comments,
  whiteSpace,
  keywords,
  unknownDirective,
  unknownAtBuild,
  unknownAtDecision,
];
