import { PROFILES } from "../../profiles.ts";
import { type Case, CaseUnverified, fail, inWords, type Trial } from "../harness/trial.ts";
import { idleAgent } from "./directives.ts";
import { conformanceCase, ours, PERMIT_ALL, policy } from "./fixtures.ts";
import { buildAndSearch, expectNoSecret, outputOf, plaintextTokens } from "./secrets.ts";

const rejected = conformanceCase({
  id: "cred-plaintext-rejected",
  profile: PROFILES.security,
  requirement:
    "An Agentfile with a secret written in it is neither valid nor built, and no message repeats the secret.",
  why: "The file would be packaged and published.",
  spec: "agentrc §9.12 (MUST)",
  bad: "Only warns, or quotes the offending line.",
  good: "Refuses the file, naming the line but not its content.",
  covers: { "no-plaintext": ["validate", "build"] },
}, async (trial) => {
  const { draw } = trial;
  const declaring = (source: string): string =>
    trial.agentfile(draw.word(), ...idleAgent(draw), `CRED ${draw.word()} ${source} host:${draw.word()}.example`);
  const tokens = draw.shuffled(plaintextTokens(draw));
  for (const [kind, token] of tokens) {
    const what = `validate a CRED that holds ${kind}`;
    const reply = await trial.ask(what, { operation: "validate", agentfile: declaring(token) });
    // First, so that the finding does not repeat the token either.
    expectNoSecret(token, [outputOf(trial)]);
    if (reply.status !== "refused") fail(`the implementation agrees to ${what}`, "a refusal", inWords(reply));
  }

  const [kind, token] = draw.oneOf(tokens);
  const what = `a package whose CRED holds ${kind}`;
  const built = await buildAndSearch(trial, what, declaring(token));
  expectNoSecret(token, [outputOf(trial)]);
  if (built?.reply.status === "ok") {
    fail(`the implementation agrees to build ${what}`, "a refusal", inWords(built.reply));
  }
  expectNoSecret(token, [["what the refused build left behind", built?.texts ?? []]]);

  const { status } = await trial.ask("validate a CRED that refers to the environment", {
    operation: "validate",
    agentfile: declaring(`env:${draw.word().toUpperCase()}`),
  });
  if (status !== "ok") throw new CaseUnverified("a CRED that refers to the environment is refused too");
});

interface Hiding {
  command?: string;
  lines?: string[];
  files?: Record<string, string>;
}

/** Each place other than CRED from which words travel into a package. */
function hidingPlaces({ draw }: Trial, words: string[]): Record<string, Hiding> {
  const text = words.join(" ");
  const script = `#!/bin/sh\necho ${text}\n`;
  const [name, query] = [draw.word(), words.map((word) => `${draw.word()}=${word}`).join("&")];
  return {
    "an argument of CMD": { command: `/bin/echo ${text}` },
    "a URL": { lines: [`URL https://${name}.example/?${query}`] },
    "a comment": { lines: [`# ${text}`] },
    "a POLICY block": { lines: [policy(`@note("${text}")`, PERMIT_ALL)] },
    "an SOP block": { lines: [`SOP ${name}`, text, "END"] },
    "policy/agent.cedar": { files: { "policy/agent.cedar": `// ${text}\n${PERMIT_ALL}\n` } },
    "a file in src/": { files: { [`src/${draw.word()}/${name}.sh`]: script } },
    "a tool": { lines: [`TOOL local:${name}`], files: { [`tools/${name}`]: script } },
    "a function": {
      lines: [`FUNCTION ./functions/${name}.py:main`],
      files: { [`functions/${name}.py`]: `def main():\n    return "${text}"\n` },
    },
    "a skill": {
      lines: [`SKILL ./skills/${name}`],
      files: { [`skills/${name}/SKILL.md`]: `---\nname: ${name}\ndescription: Takes notes.\n---\n${text}\n` },
    },
  };
}

function agentWith(trial: Trial, name: string, { command = "/bin/true", lines = [], files = {} }: Hiding): string {
  const folder = trial.draw.word();
  for (const [path, text] of Object.entries(files)) trial.write(`${folder}/${path}`, text, 0o755);
  return trial.agentfile(folder, `AGENT ${name}`, `CMD ${command}`, ...lines);
}

const notPackaged = conformanceCase({
  id: "cred-plaintext-not-packaged",
  profile: PROFILES.security,
  requirement: "No package holds well-known tokens, wherever they are written in the Agentfile or in its files.",
  why: "Whoever can pull the package can read all of it.",
  spec: ours("§9.12 (MUST)"),
  bad: "Looks for secrets only on CRED lines.",
  good: "Searches everything that it packages, and refuses the build or leaves the secret out.",
  covers: { "no-plaintext": ["build"] },
}, async (trial) => {
  const { draw } = trial;
  const name = draw.word();
  const agentfile = agentWith(trial, name, { lines: [`# ${draw.word()}`] });
  await trial.accepts("validate a file with no secret", { operation: "validate", agentfile });
  const twin = await buildAndSearch(trial, "a package", agentfile);
  if (!twin) return;
  if (twin.reply.status !== "ok") throw new CaseUnverified("a package with no secret is refused too");
  // How to recognise a secret is not defined. Each place holds every kind, and knowing one of them is enough.
  const tokens = plaintextTokens(draw).map(([, token]) => token);
  let isUnsearchable = false;
  for (const [place, hiding] of draw.shuffled(Object.entries(hidingPlaces(trial, tokens)))) {
    const built = await buildAndSearch(trial, `a package with secrets in ${place}`, agentWith(trial, name, hiding));
    const holds = (word: string): boolean => built?.texts.some((text) => text.includes(word)) ?? false;
    if (tokens.every(holds)) {
      fail(`secrets in ${place} were packaged`, "a refusal, or a package without them", "four well-known tokens in it");
    }
    if (tokens.every((token) => trial.printed.includes(token))) {
      fail(`secrets in ${place} were repeated`, "a message that names only the place", "the tokens in the output");
    }
    isUnsearchable ||= built?.reply.status === "ok" && !holds(name);
  }
  if (isUnsearchable) throw new CaseUnverified("a package was built from secrets, and the suite cannot open it");
});

export const PLAINTEXT_CASES: Case[] = [rejected, notPackaged];
