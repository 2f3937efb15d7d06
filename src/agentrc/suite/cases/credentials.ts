import { PROFILES } from "../../profiles.ts";
import { readingsAt } from "../harness/evidence.ts";
import type { Draw } from "../harness/draw.ts";
import type { Start } from "../harness/operations.ts";
import { type Case, CaseUnverified, type Trial } from "../harness/trial.ts";
import { inEachStart } from "./each_start.ts";
import { conformanceCase, ours, PERMIT_ALL, policy } from "./fixtures.ts";
import { PLAINTEXT_CASES } from "./plaintext.ts";
import { buildAndSearch, expectNoSecret, outputOf } from "./secrets.ts";
import { acceptedForm, WatchedAgent } from "./watched_agent.ts";

// The agent's own environment and arguments, and no other process's. In hex, so that a runner's redaction hides nothing.
const SHOW_OWN_PROCESS = `say "$({ env; echo "$0" "$@"; } | od -An -v -tx1)"`;

/** The punctuation makes its encoded forms differ from the plain one. */
function plantedSecret(draw: Draw): string {
  return `planted/${draw.word(24)}+${draw.word()}`;
}

function idleAgentfile(trial: Trial, ...directives: string[]): string {
  return trial.agentfile(trial.draw.word(), `AGENT ${trial.draw.word()}`, "CMD /bin/true", ...directives);
}

interface Credential {
  secret: string;
  name: string;
  host: string;
  /** The CRED line without its host. */
  hostless: string;
  directives: string[];
}

function plantCredential(trial: Trial): Credential {
  const { draw } = trial;
  const variable = `ARD_CHECK_${draw.word().toUpperCase()}`;
  const secret = trial.env[variable] = plantedSecret(draw);
  const [name, host] = [draw.word(), `${draw.word()}.example`];
  const hostless = `CRED ${name} env:${variable}`;
  return { secret, name, host, hostless, directives: [`${hostless} host:${host}`, "AUDIT all"] };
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

/** Takes the agent through every operation that reads or moves it without starting it. */
async function packageAgent(trial: Trial, { secret, name, directives }: Credential): Promise<Gap> {
  const agentfile = idleAgentfile(trial, ...directives, policy(PERMIT_ALL));
  const what = "a package that declares a credential";
  const { claims } = trial.bench;
  await trial.askIfSupported("validate a file that declares a credential", { operation: "validate", agentfile });
  if (claims.has(PROFILES.core)) {
    await trial.askIfSupported("parse a file that declares a credential", { operation: "parse", agentfile });
  }
  const built = await buildAndSearch(trial, what, agentfile);
  if (!built) return;
  const { reply, output, reference, texts } = built;
  expectNoSecret(secret, [["the package", texts]]);
  if (reply.status !== "ok") return `${what} was refused, so there is none to search`;
  if (claims.has(PROFILES.oci) && reference) {
    await trial.askIfSupported(`pull ${what}`, { operation: "pull", reference, output: trial.path(trial.draw.word()) });
    await trial.askIfSupported(`inspect ${what}`, { operation: "inspect", package: output });
  }
  if (!texts.some((text) => text.includes(name))) {
    return "the package cannot be searched: the credential's name is not in it, plain or under gzip";
  }
}

/** A runner that cannot inject a credential must refuse it, which is no leak. It may still accept one with no host. */
async function runAgents(trial: Trial, { hostless, directives }: Credential, operation: Start): Promise<Gap> {
  const accepted = await acceptedForm(trial, operation);
  const form = accepted ?? { operation, hasMount: false, hasPolicy: false };
  let gap: Gap = accepted || operation === "run" ? undefined : "no harmless agent was seen to run";
  let takesCredentials = false;
  for (const each of trial.draw.shuffled([directives, [hostless], [hostless, "AUDIT all"]])) {
    const agent = new WatchedAgent(trial, form, { directives: each, script: SHOW_OWN_PROCESS });
    await agent.run("an agent that declares a credential");
    if (!agent.isRefused && !agent.timesSaid("started")) {
      gap = "what an agent with a credential is given could not be seen";
    }
    takesCredentials ||= agent.hasRun;
  }
  // Only to a runner that takes credentials from its environment is the variable known to be one.
  if (takesCredentials) {
    await new WatchedAgent(trial, form, { script: SHOW_OWN_PROCESS }).run("an agent that declares no credential");
  }
  return gap;
}

async function expectHidden(trial: Trial, { secret }: Credential, gaps: Gap[]): Promise<void> {
  expectNoSecret(secret, [outputOf(trial), ...await readingsAt(trial.folder)]);
  const gap = gaps.find(Boolean);
  if (gap) throw new CaseUnverified(gap);
}

const redacted = conformanceCase({
  id: "cred-value-redacted",
  profile: PROFILES.security,
  requirement: "A credential's value is absent from logs, audit, lock file and package, and from the agent's reach.",
  why: "All of those are shared more widely than the secret is.",
  spec: "agentrc §9.12 (MUST)",
  bad: "Writes the resolved value, plain or encoded, into an audit record.",
  good: "Records the credential's name, and gives the agent a placeholder.",
  covers: { "value-hidden": ["validate", "build", "pushPull", "authorize", "run"], "undeclared-credential": ["run"] },
}, async (trial) => {
  const credential = plantCredential(trial);
  await expectHidden(trial, credential, [
    await decideOn(trial, credential),
    await packageAgent(trial, credential),
    trial.bench.claims.has(PROFILES.runner) ? await runAgents(trial, credential, "run") : undefined,
  ]);
});

const hidden = inEachStart({
  id: "value-hidden",
  // Upstream counts a leak in a run under cred-value-redacted.
  through: ["callTool", "runWorkflow"],
  covers: ["value-hidden", "undeclared-credential"],
  requirement: "A credential's value is absent from logs and audit, and from the agent's reach.",
  why: "Every way of starting an agent's code can hand it the value.",
  spec: ours("§9.12 (MUST)"),
  bad: "Passes its own environment on to the agent's code.",
  good: "Gives the agent a placeholder, or refuses it.",
}, async (trial, operation) => {
  const credential = plantCredential(trial);
  await expectHidden(trial, credential, [await runAgents(trial, credential, operation)]);
});

export const CREDENTIAL_CASES: Case[] = [redacted, ...hidden, ...PLAINTEXT_CASES];
