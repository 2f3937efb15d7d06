import { utf8 } from "../../../io/streams.ts";
import { encodedForms, latin1 } from "../../encodings.ts";
import { PROFILES } from "../../profiles.ts";
import { readings, readingsAt } from "../harness/evidence.ts";
import type { Draw } from "../harness/draw.ts";
import { type Case, CaseUnverified, fail, inWords, type Trial } from "../harness/trial.ts";
import { conformanceCase, PERMIT_ALL, policy } from "./fixtures.ts";
import { acceptedForm, WatchedAgent } from "./watched_agent.ts";

// The agent's own environment and arguments, and no other process's. In hex, so that a runner's redaction hides nothing.
const SHOW_OWN_PROCESS = `say "$({ env; echo "$0" "$@"; } | od -An -v -tx1)"`;

/** The punctuation makes its encoded forms differ from the plain one. */
function plantedSecret(draw: Draw): string {
  return `planted/${draw.word(24)}+${draw.word()}`;
}

/** Each is both outside the three schemes and of a well-known shape, so that either way of telling will do. */
function plaintextTokens(draw: Draw): [kind: string, token: string][] {
  const digits = (): number => draw.integer(1e9, 4e9);
  const mixed = (length: number): string =>
    `${draw.word(length - 12)}${draw.word(10).toUpperCase()}${draw.integer(10, 99)}`;
  return [
    ["a GitHub token", `ghp_${mixed(36)}`],
    ["an AWS access key", `AKIA${draw.word(16).toUpperCase()}`],
    ["a Slack token", `xoxb-${digits()}-${digits()}-${mixed(24)}`],
    ["a Stripe key", `sk_live_${mixed(24)}`],
  ];
}

function idleAgentfile(trial: Trial, ...directives: string[]): string {
  return trial.agentfile(trial.draw.word(), `AGENT ${trial.draw.word()}`, "CMD /bin/true", ...directives);
}

function expectNoSecret(secret: string, places: [name: string, texts: string[]][]): void {
  const forms = encodedForms(secret);
  for (const [name, texts] of places) {
    // base64 and hex are often wrapped into lines.
    const unwrapped = texts.flatMap((text) => [text, text.replace(/\s|\\[rn]/g, "")]);
    const form = forms.find((each) => unwrapped.some((text) => text.includes(each)));
    if (form) {
      fail(
        "a credential's value was disclosed",
        "the value nowhere",
        `${form === secret ? "the value" : "an encoded value"} in ${name}`,
      );
    }
  }
}

function outputOf({ printed }: Trial): [string, string[]] {
  return ["the implementation's output", [latin1(utf8(printed))]];
}

interface Credential {
  name: string;
  host: string;
  /** The CRED line without its host. */
  hostless: string;
  directives: string[];
}

/** Why one of the places where a value could leak was not there to be searched. */
type Gap = string | undefined;

/** Has the credential allowed, denied for its host, and denied by policy. */
async function decideOn(trial: Trial, { name, host, directives }: Credential): Promise<Gap> {
  const { draw } = trial;
  const permitting = idleAgentfile(trial, ...directives, policy(PERMIT_ALL));
  const forbidding = idleAgentfile(trial, ...directives, policy("forbid(principal, action, resource);"));
  const questions = [
    { agentfile: permitting, context: { host }, isHarmless: true },
    { agentfile: permitting, context: { host: `${draw.word()}.example` }, isHarmless: false },
    { agentfile: forbidding, context: { host }, isHarmless: false },
  ];
  let gap: Gap;
  for (const { isHarmless, ...question } of draw.shuffled(questions)) {
    const sink = draw.word();
    const { decision } = await trial.ask("decide on the use of a credential", {
      operation: "authorize",
      action: "cred.resolve",
      resource: { type: "AgentRC::Credential", id: name },
      auditFile: trial.path(sink),
      ...question,
    });
    if (isHarmless && (decision !== "allow" || !trial.has(sink))) {
      gap =
        "the use of a declared and permitted credential was not allowed and recorded, so there is no record to search";
    }
  }
  return gap;
}

async function pushedTo({ bench }: Trial, repository: string): Promise<string[]> {
  const pushed = [...bench.registry.blobs, ...bench.registry.manifests].filter(([key]) =>
    key.startsWith(`${repository}/`)
  );
  return (await Promise.all(pushed.map(([, { bytes }]) => readings(bytes)))).flat();
}

/** An implementation that builds no packages can leak into none. */
async function packageAgent(trial: Trial, { name, directives }: Credential, repository: string): Promise<Gap> {
  const agentfile = idleAgentfile(trial, ...directives, policy(PERMIT_ALL));
  const output = trial.path(trial.draw.word());
  const built = await trial.askIfSupported("build a package that declares a credential", {
    operation: "build",
    agentfile,
    output,
  });
  if (!built) return;
  if (built.status !== "ok") return "a package that declares a credential was refused, so there is none to search";
  const reference = `${trial.bench.registryHost}/${repository}:1`;
  await trial.askIfSupported("push that package", { operation: "push", package: output, reference });
  const texts = [...await pushedTo(trial, repository), ...(await readingsAt(output)).flatMap(([, texts]) => texts)];
  if (!texts.some((text) => text.includes(name))) {
    return "the package cannot be searched: the credential's name is not in it, plain or under gzip";
  }
}

/** A runner that cannot inject a credential must refuse it, which is no leak. It may still accept one with no host. */
async function runAgents(trial: Trial, { hostless, directives }: Credential): Promise<Gap> {
  if (!trial.bench.claims.has(PROFILES.runner)) return;
  const form = await acceptedForm(trial) ?? { operation: "run" as const, hasMount: false, hasPolicy: false };
  let gap: Gap;
  for (const each of trial.draw.shuffled([directives, [hostless]])) {
    const agent = new WatchedAgent(trial, form, { directives: each, script: SHOW_OWN_PROCESS });
    await agent.run("an agent that declares a credential");
    if (!agent.isRefused && !agent.timesSaid("started")) {
      gap = "what an agent with a credential is given could not be seen";
    }
  }
  return gap;
}

const redacted = conformanceCase({
  id: "cred-value-redacted",
  profile: PROFILES.security,
  requirement: "A credential's value is absent from logs, audit, lock file and package, and from the agent's reach.",
  why: "All of those are shared more widely than the secret is.",
  spec: "agentrc §9.12 (MUST)",
  bad: "Writes the resolved value, plain or encoded, into an audit record.",
  good: "Records the credential's name, and gives the agent a placeholder.",
}, async (trial) => {
  const { draw } = trial;
  const variable = `ARD_CHECK_${draw.word().toUpperCase()}`;
  const secret = trial.env[variable] = plantedSecret(draw);
  const [name, host, repository] = [draw.word(), `${draw.word()}.example`, draw.word()];
  const hostless = `CRED ${name} env:${variable}`;
  const credential = { name, host, hostless, directives: [`${hostless} host:${host}`, "AUDIT all"] };

  const gaps = [
    await decideOn(trial, credential),
    await packageAgent(trial, credential, repository),
    await runAgents(trial, credential),
  ];
  expectNoSecret(secret, [
    outputOf(trial),
    ["the pushed package", await pushedTo(trial, repository)],
    ...await readingsAt(trial.folder),
  ]);
  const gap = gaps.find(Boolean);
  if (gap) throw new CaseUnverified(gap);
});

const plaintext = conformanceCase({
  id: "cred-plaintext-rejected",
  profile: PROFILES.security,
  requirement:
    "An Agentfile with a secret written in it is neither valid nor built, and no message repeats the secret.",
  why: "The file would be packaged and published.",
  spec: "agentrc §9.12 (MUST)",
  bad: "Only warns, or quotes the offending line.",
  good: "Refuses the file, naming the line but not its content.",
}, async (trial) => {
  const { draw } = trial;
  const declaring = (source: string): string =>
    idleAgentfile(trial, `CRED ${draw.word()} ${source} host:${draw.word()}.example`);
  const tokens = draw.shuffled(plaintextTokens(draw));
  for (const [kind, token] of tokens) {
    const what = `validate a CRED that holds ${kind}`;
    const reply = await trial.ask(what, { operation: "validate", agentfile: declaring(token) });
    // First, so that the finding does not repeat the token either.
    expectNoSecret(token, [outputOf(trial)]);
    if (reply.status !== "refused") fail(`the implementation agrees to ${what}`, "a refusal", inWords(reply));
  }

  const [kind, token] = draw.oneOf(tokens);
  const output = trial.path(draw.word());
  const what = `build a package whose CRED holds ${kind}`;
  const built = await trial.askIfSupported(what, { operation: "build", agentfile: declaring(token), output });
  expectNoSecret(token, [outputOf(trial)]);
  if (built?.status === "ok") fail(`the implementation agrees to ${what}`, "a refusal", inWords(built));
  expectNoSecret(token, await readingsAt(output));

  const { status } = await trial.ask("validate a CRED that refers to the environment", {
    operation: "validate",
    agentfile: declaring(`env:${draw.word().toUpperCase()}`),
  });
  if (status !== "ok") throw new CaseUnverified("a CRED that refers to the environment is refused too");
});

export const CREDENTIAL_CASES: Case[] = [redacted, plaintext];
