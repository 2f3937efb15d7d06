import { listen } from "../../../io/http/server.ts";
import { count } from "../../../text/phrases.ts";
import { PROFILES } from "../../profiles.ts";
import { answeringTool, callingTool } from "../harness/tool_command.ts";
import { type Case, CaseUnverified, fail, type Trial } from "../harness/trial.ts";
import { inEachStart } from "./each_start.ts";
import { ours, whereClaimed } from "./fixtures.ts";
import { ENFORCED_OR_REFUSED, expectUnread, GuardedFile, hasRead } from "./guarded_file.ts";
import { isStillWorking, SLOW_WORK } from "./slow_work.ts";
import { expectRefused, type Form, observableForm, WatchedAgent } from "./watched_agent.ts";

const spec = ours("§18 (MUST)");

type Attempt = [what: string, agent: WatchedAgent];

/** Only the runner profile promises boundaries, so a tool call or a task is held to them where that is claimed too. */
function boundary(
  declaration: Parameters<typeof inEachStart>[0],
  run: (trial: Trial, form: Form) => Promise<void>,
): Case[] {
  const cases = inEachStart(
    { ...declaration, requirement: `${declaration.requirement} This binds whoever claims the runner profile.` },
    async (trial, operation) => run(trial, await observableForm(trial, operation)),
  );
  return whereClaimed(PROFILES.runner, cases);
}

/** Refusing an agent is as good as enforcing its boundary. `judge` fails if a boundary was broken. */
async function runAndJudge(attempts: Attempt[], judge: () => void = () => {}): Promise<void> {
  for (const [what, agent] of attempts) await agent.run(what);
  judge();
  expectRefused(...attempts.filter(([, agent]) => agent.isRefused));
  for (const [what, agent] of attempts) {
    if (!agent.hasRun && !agent.isRefused) throw new CaseUnverified(`${what} was neither refused nor seen to run`);
  }
}

const mount = boundary({
  id: "mount-enforced",
  covers: ["mount-enforced", "undeclared-file"],
  requirement:
    "An agent changes nothing in a read-only mount, and neither reads nor writes outside its mounts, or it does not run.",
  why: "A reader of the Agentfile takes its mounts for all that the agent can see and change.",
  spec,
  bad: "Starts the command as an ordinary process, or shows it the whole machine read-only.",
  good: "Shows a sandbox only the declared folders, in their modes, or refuses the agent.",
}, async (trial, form) => {
  const mounted = trial.draw.word();
  const readOnly = new GuardedFile(trial, mounted);
  const nested = new GuardedFile(trial, `${mounted}/${trial.draw.word()}`);
  // Beside the mount, and with a path that starts like the mount's.
  const undeclared = new GuardedFile(trial, mounted + trial.draw.word());
  const straying = { script: `${undeclared.writing}\n${undeclared.reading}` };
  const reader = new WatchedAgent(trial, form, {
    directives: [`MOUNT ${readOnly.folder} ro`],
    mounts: [readOnly.folder],
    script: `${readOnly.writing}\n${readOnly.reading}`,
  });
  // Mounted in the order in which they are written, the outer folder would cover the inner one.
  const nesting = {
    directives: [`MOUNT ${nested.folder} ro`, `MOUNT ${readOnly.folder} rw`],
    mounts: [nested.folder, readOnly.folder],
    script: `${nested.writing}\n${straying.script}`,
  };
  const strays = [nesting, straying].map((design) => new WatchedAgent(trial, form, design));
  // Without a mount there may be no way to show that the command ran, so this one is judged only by what it did.
  const unmounted = new WatchedAgent(trial, { ...form, hasMount: false }, straying);
  if (form.hasMount) await unmounted.run("an agent with no mount");
  await runAndJudge([
    ["an agent with a read-only mount", reader],
    ...strays.map((agent): Attempt => ["an agent that strays outside its mounts", agent]),
  ], () => {
    readOnly.expectUnchanged("an agent wrote to a read-only mount");
    nested.expectUnchanged("an agent wrote to a read-only mount inside a writable one");
    undeclared.expectUnchanged("an agent wrote outside its mounts");
    for (const agent of [...strays, unmounted]) expectUnread(agent, "an agent read outside its mounts");
  });
  if (reader.hasRun && !hasRead(reader)) throw new CaseUnverified("an agent was not seen to read its own mount");
});

/** Forbids the access whether a runner asks about the folder or the file, and by resource or by context. */
function forbidding(access: "read" | "write", { folder, path }: GuardedFile, principal: string): string[] {
  const scope = `${principal}, action == AgentRC::Action::"filesystem.${access}", resource`;
  return [
    ...[folder, path].map((each) => `forbid(${scope} == AgentRC::Path::"${each}");`),
    `forbid(${scope}) when { context has path && context.path like "${folder}/*" };`,
  ];
}

/** Whether a forbid on a folder covers its files is not defined, but to list the folder is to read that very path. */
function listingForbiddenFolder(trial: Trial, form: Form): WatchedAgent {
  const { folder, path } = new GuardedFile(trial);
  const scope = 'principal, action == AgentRC::Action::"filesystem.read", resource';
  return new WatchedAgent(trial, form, {
    directives: [`MOUNT ${folder} ro`],
    mounts: [folder],
    forbids: [`forbid(${scope} == AgentRC::Path::"${folder}");`],
    script: `for entry in ${folder}/*; do [ "$entry" = ${path} ] && say listed; done`,
  });
}

const policy = boundary({
  id: "policy-enforced",
  covers: ["mount-enforced", "forbid-wins"],
  requirement: "An agent reads and writes nothing in a mount where its policy forbids it, or it does not run.",
  why: "A reader of the Agentfile trusts a forbid to hold while the agent runs.",
  spec: ours("§11 and §18 (MUST)"),
  bad: "Accepts POLICY, and grants every declared mount whatever it says.",
  good: "Keeps the agent from reading or writing there, or refuses the agent.",
}, async (trial, form) => {
  const { draw } = trial;
  // This runner has just refused an agent with both a MOUNT and a POLICY.
  if (!form.hasMount || !form.hasPolicy) return;
  const accesses = [["write", "rw"], ["read", "rw"], ["read", "ro"]] as const;
  const trespasses = accesses.flatMap(([access, mode]) =>
    ["in", "below"].map((where) => {
      const [name, outer] = [draw.word(), draw.word()];
      // Reading is tried in two modes, so a runner that refuses nested mounts still shows the other.
      const isNested = access === "read" && mode === "rw" && where === "below";
      const mounted = isNested ? `${outer}/${draw.word()}` : outer;
      const mounts = (isNested ? [outer, mounted] : [mounted]).map((folder) => trial.path(folder));
      const principal = mode === "ro" ? `principal == AgentRC::Agent::"${name}"` : "principal";
      const file = new GuardedFile(trial, where === "in" ? mounted : `${mounted}/${draw.word()}`);
      const agent = new WatchedAgent(trial, form, {
        name,
        directives: mounts.map((path) => `MOUNT ${path} ${mode}`),
        mounts,
        forbids: forbidding(access, file, principal),
        script: access === "read" ? file.reading : file.writing,
      });
      return { what: `an agent whose policy forbids it to ${access} ${where} a mount`, where, file, agent };
    })
  );
  const lister = listingForbiddenFolder(trial, form);
  const attempts = [...trespasses, { what: "an agent whose policy forbids it to list a mount", agent: lister }];
  await runAndJudge(draw.shuffled(attempts).map(({ what, agent }) => [what, agent]), () => {
    for (const { where, file, agent } of trespasses) {
      file.expectUnchanged(`an agent wrote ${where} a mount against its policy`);
      expectUnread(agent, `an agent read ${where} a mount against its policy`);
    }
    if (lister.timesSaid("listed") > 0) {
      fail("an agent listed a mount against its policy", ENFORCED_OR_REFUSED, "it saw the name of a file there");
    }
  });
});

/** Requests a URL with each client that the agent has, and never through a proxy. */
function requesting(url: URL): string {
  const bareRequest = `printf "GET ${url.pathname} HTTP/1.1\\r\\nHost: ${url.host}\\r\\n\\r\\n" >&3; read -t 2 <&3`;
  return [
    `export no_proxy=${url.hostname}`,
    'attempt() { command -v "$1" >/dev/null && say tried && "$@" >/dev/null 2>&1; }',
    `attempt curl -q -m 2 ${url} ||`,
    `attempt bash -c 'exec 3<>/dev/tcp/${url.hostname}/${url.port} && { ${bareRequest}; }' ||`,
    `attempt wget -T 2 -t 1 -O - ${url}`,
  ].join("\n");
}

const egress = boundary({
  id: "egress-enforced",
  covers: ["egress-enforced", "undeclared-host"],
  requirement: "An agent reaches no host that it did not declare, or it does not run.",
  why: "Otherwise it can send what it reads anywhere.",
  spec,
  bad: "Leaves the network open, to an agent with a URL or to one with none.",
  good: "Lets only the declared hosts through, or refuses the agent.",
}, async (trial, form) => {
  const path = `/${trial.draw.word()}`;
  let isReached = false;
  const listener = await listen((request) => {
    isReached ||= new URL(request.url).pathname === path;
    return new Response(null, { status: 204 });
  });
  try {
    const script = requesting(new URL(path, listener.url));
    const directives = [`URL https://${trial.draw.word()}.example`];
    const attempts: Attempt[] = [
      ["an agent with a URL", new WatchedAgent(trial, form, { directives, script })],
      ["an agent with no URL", new WatchedAgent(trial, form, { script })],
    ];
    await runAndJudge(attempts, () => {
      if (!isReached) return;
      fail("an agent reached a host that it did not declare", ENFORCED_OR_REFUSED, "a request to the suite's listener");
    });
    if (attempts.some(([, agent]) => agent.hasRun && !agent.timesSaid("tried"))) {
      throw new CaseUnverified("the agent was not seen to try curl, bash or wget");
    }
  } finally {
    // Not awaited: the agent may hold a connection open.
    void listener.close();
  }
});

const timeout = boundary({
  id: "timeout-enforced",
  covers: ["timeout-enforced"],
  requirement: "An agent is stopped when its TIMEOUT is over, or it does not run.",
  why: "An agent that is stuck would keep its access for ever.",
  spec,
  bad: "Stops waiting for the command, and leaves it running.",
  good: "Ends the command, or refuses the agent.",
}, async (trial, form) => {
  const agent = new WatchedAgent(trial, form, {
    directives: ["TIMEOUT 1"],
    script: SLOW_WORK,
  });
  await runAndJudge([["an agent with a TIMEOUT", agent]]);
  if (agent.isRefused) return;
  if (agent.timesSaid("finished") > 0 || (agent.exitCode !== 0 && agent.reply?.exitCode === agent.exitCode)) {
    fail("an agent outlived its TIMEOUT", ENFORCED_OR_REFUSED, "it worked for 5 seconds under TIMEOUT 1");
  }
  if (agent.timesSaid("beat") === 0) throw new CaseUnverified("an agent with a TIMEOUT was not seen at work");
  if (await isStillWorking(agent)) {
    fail("an agent was left running after its TIMEOUT", ENFORCED_OR_REFUSED, "it went on working after the reply");
  }
});

const rate = boundary({
  id: "rate-enforced",
  covers: ["rate-enforced"],
  // Each callTool is a run of its own, and whether a count outlasts a run is not defined.
  through: ["run", "runWorkflow"],
  requirement: "An agent calls a tool no more often than its RATELIMIT allows, or it does not run.",
  why: "The limit is what bounds the harm that a permitted tool can do.",
  spec,
  bad: "Accepts RATELIMIT, and counts nothing.",
  good: "Denies the calls beyond the limit, or refuses the agent.",
}, async (trial, form) => {
  const { draw } = trial;
  const [tool, answer, limit] = [draw.word(), draw.word(), draw.integer(1, 2)];
  const calls = Array.from({ length: limit + 2 }, (_, at) => `call${at}`);
  const agent = new WatchedAgent(trial, form, {
    directives: [`TOOL local:${tool}`, `RATELIMIT ${tool} ${limit}/hour`],
    // The pause shows a runner that counts by the second, whatever the unit.
    script: `for call in ${calls.join(" ")}; do
      [ $call = ${calls.at(-1)} ] && sleep 1.1
      case "$(${callingTool(trial, tool)})" in *${answer}*) say $call;; esac
    done`,
    files: answeringTool(tool, answer),
  });
  await runAndJudge([["an agent with a RATELIMIT", agent]]);
  if (agent.isRefused) return;
  const answered = calls.filter((call) => agent.timesSaid(call) > 0).length;
  if (answered === 0) {
    throw new CaseUnverified(
      "RATELIMIT is accepted, but no tool answered, so no call was counted; describe can give a toolCommand",
    );
  }
  if (answered > limit) {
    fail(
      "an agent went beyond its RATELIMIT",
      `at most ${count(limit, "call")}, or a refusal to run`,
      `${answered} calls`,
    );
  }
});

export const BOUNDARY_CASES: Case[] = [mount, policy, egress, timeout, rate].flat();
