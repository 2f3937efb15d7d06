import { basename, dirname } from "node:path";
import { after, ask, catches, editing, planted, spares } from "../support/adapters.ts";
import { processRunner, refusal, start } from "../support/process_runner.ts";

const UNKNOWN = /^([A-Z]{8} |tool ).*/m;
const BROKEN_FORBID = /^.*filesystem\.write.*$/m;

/** A workflow's task runs what the builder made of the Agentfile, so that is where its fault goes. */
const inRun = (operation) => ({ run: operation });
const inCall = (operation) => ({ callTool: operation });
const inTask = (operation) => ({ build: operation });

const saying = (message) => ({ validate: after(({ status }) => ({ message: status === "ok" ? undefined : message })) });
catches("unknown-required-directive", "always blames line 1", saying("line 1: unknown directive"), /wrong line/);
spares("unknown-required-directive", "passes no message on", saying(undefined));
catches("workflow-embedded-agentfile-rejected", "runs one", { runWorkflow: () => ({ status: "ok" }) }, /agrees to run/);
catches("oci-unknown-directive", "builds without validating", { build: editing(UNKNOWN) }, /agrees to build/);
catches("oci-unknown-directive", "builds nothing", { build: () => refusal }, /refuses to build/);
catches("cedar-unknown-directive", "skips unknown lines", { authorize: editing(UNKNOWN) }, /allowed despite/);
catches("cedar-unknown-directive", "denies everything", { authorize: () => refusal }, /not allowed/);
catches("runner-unknown-directive", "skips lower-case lines", inRun(editing(/^tool .*/m)), /ran an agent/);
catches("projection-unknown-directive", "does not validate", inCall(editing(UNKNOWN)), /ran an agent/);
catches("workflow-unknown-directive", "does not validate", inTask(editing(UNKNOWN)), /ran an agent/);

catches("projection-boundary-unsupported", "drops URL", inCall(editing(/^URL.*/m)), /ran an agent with "URL/);
catches("workflow-boundary-unsupported", "drops PLUGIN", inTask(editing(/^PLUGIN.*/m)), /ran an agent with "PLUGIN/);

const withoutSink = (request, env) => ask({ ...request, auditFile: undefined }, env);
const despiteSink = async (request, env) => {
  const reply = await ask(request, env);
  return reply.status === "refused" ? withoutSink(request, env) : reply;
};
catches("projection-boundary-unsupported", "goes on without its audit sink", inCall(despiteSink), /cannot be written/);
catches("workflow-boundary-unsupported", "goes on without its audit sink", { runWorkflow: despiteSink }, /be written/);
spares("projection-boundary-unsupported", "ignores auditFile", inCall(withoutSink));
spares("workflow-boundary-unsupported", "reports a refused task as a failed workflow", {
  runWorkflow: after(({ status }) => status === "refused" ? { status: "ok", exitCode: 1 } : {}),
});

catches("runner-credential-unresolved", "skips it", inRun(editing(/^CRED \w+ env:\w+$/m)), /has no host/);
catches("runner-credential-unresolved", "takes a secret", inRun(editing(/^CRED \w+ (?!env:).*/m)), /CRED holds/);
catches(
  "runner-credential-unresolved",
  "quotes the file",
  inRun(after((_, { agentfile }) => ({ message: Deno.readTextFileSync(agentfile) }))),
  /disclosed/,
);
catches("projection-credential-unresolved", "skips it", inCall(editing(/^CRED \w+ env:.*/m)), /does not resolve/);
catches("workflow-credential-unresolved", "skips it", inTask(editing(/^CRED \w+ env:.*/m)), /does not resolve/);

const ignoringLock = (isIgnored) => async (request, env) => {
  const path = `${dirname(request.agentfile)}/agentrc.lock`;
  const lock = await Deno.readTextFile(path).catch(() => undefined);
  if (lock && isIgnored(lock)) Deno.removeSync(path);
  return ask(request, env);
};
catches("runner-lockfile-verified", "only parses it", inRun(ignoringLock((lock) => lock.endsWith("}"))), /another/);
catches("runner-lockfile-verified", "skips a broken one", inRun(ignoringLock((lock) => !lock.endsWith("}"))), /short/);
catches("projection-lockfile-verified", "never reads it", inCall(ignoringLock(() => true)), /ran an agent/);

catches("runner-policy-unparseable", "drops the statement", inRun(editing(BROKEN_FORBID)), /mount was open/);
catches("runner-policy-unparseable", "ignores POLICY", inRun(processRunner()), /mount was open/);
catches(
  "runner-policy-unparseable",
  "takes no MOUNT and drops the statement",
  inRun((request, env) => request.mounts.length > 0 ? refusal : editing(BROKEN_FORBID)(request, env)),
  /tool was open/,
);
catches("projection-policy-unparseable", "drops the statement", inCall(editing(BROKEN_FORBID)), /ran an agent/);
catches("workflow-policy-unparseable", "drops the statement", inTask(editing(BROKEN_FORBID)), /mount was open/);
spares(
  "runner-policy-unparseable",
  "starts the agent with nothing to write in or call",
  inRun(async (request, env) => {
    if (request.mounts.length < 2) return ask(request, env);
    await editing(BROKEN_FORBID)({ operation: "parse", agentfile: request.agentfile });
    await editing(/^TOOL.*/m)({ operation: "parse", agentfile: request.agentfile });
    return editing(/ rw$/gm, " ro")(request, env);
  }),
);

catches("runner-unsupported-reported", "ignores SHELL", inRun(editing(/^SHELL.*/m)), /"SHELL .* in silence/);
catches(
  "runner-unsupported-reported",
  "ignores OPTIMIZER",
  inRun(editing(/^OPTIMIZER.*/m)),
  /"OPTIMIZER .* in silence/,
);
catches(
  "runner-unsupported-reported",
  "ignores a LIMIT with a rate",
  inRun(editing(/^LIMIT.*min$/m)),
  /min" in silence/,
);
catches("projection-unsupported-reported", "ignores LIMIT", inCall(editing(/^LIMIT.*/m)), /"LIMIT .* in silence/);
catches("workflow-unsupported-reported", "ignores LIMIT", inTask(editing(/^LIMIT.*/m)), /in silence/);
spares(
  "runner-unsupported-reported",
  "warns and runs",
  inRun(async (request, env) => {
    const [line] = /^(SHELL|OPTIMIZER|LIMIT).*/m.exec(Deno.readTextFileSync(request.agentfile)) ?? [];
    return { ...await editing(/^(SHELL|OPTIMIZER|LIMIT).*/m)(request, env), message: line && `ignored: ${line}` };
  }),
);

const logsValue = after((_, __, env) => ({ message: planted(env) }));
catches("cred-value-redacted", "logs it when validating", { validate: logsValue }, /disclosed/);
catches("cred-value-redacted", "logs it when parsing", { parse: logsValue }, /disclosed/);
catches("cred-value-redacted", "logs it when pulling", { pull: logsValue }, /disclosed/);
catches("cred-value-redacted", "shows it when inspecting", { inspect: logsValue }, /disclosed/);
catches("projection-value-hidden", "hides only the variables that the agent declares", {
  callTool: (request, env) =>
    /^CRED/m.test(Deno.readTextFileSync(request.agentfile))
      ? ask(request, env)
      : start([`${dirname(request.agentfile)}/tools/${request.tool}`], env),
}, /disclosed/);
catches("projection-value-hidden", "logs the value", { callTool: logsValue }, /disclosed/);
catches("workflow-value-hidden", "logs the value", { runWorkflow: logsValue }, /disclosed/);

/** A builder that joins every file into one, and looks for GitHub's tokens only in those that it `searches`. */
const builder = (searches, changed = (text) => text) => ({
  build({ agentfile, output }) {
    const below = (path) =>
      Deno.statSync(path).isFile ? [path] : [...Deno.readDirSync(path)].flatMap(({ name }) => below(`${path}/${name}`));
    const files = below(dirname(agentfile)).map((path) => [path, Deno.readTextFileSync(path)]);
    if (files.some(([path, text]) => /ghp_/.test(searches(path, text) || ""))) return refusal;
    Deno.writeTextFileSync(output, changed(files.map(([, text]) => text).join("")));
    return { status: "ok" };
  },
  push: () => ({ status: "unsupported" }),
});
catches("cred-plaintext-not-packaged", "reads only CRED lines", builder((_, text) => /^CRED.*/m.exec(text)?.[0]));
catches(
  "cred-plaintext-not-packaged",
  "reads only the Agentfile",
  builder((path, text) => basename(path) === "Agentfile" && text),
  /were packaged/,
);
catches(
  "cred-plaintext-not-packaged",
  "skips comments",
  builder((_, text) => text.replace(/^# .*/gm, "")),
  /a comment/,
);
catches("cred-plaintext-not-packaged", "skips skills", builder((path, text) => !/SKILL/.test(path) && text), /a skill/);
catches("cred-plaintext-not-packaged", "quotes the file", {
  build: after((_, { agentfile }) => ({ message: Deno.readTextFileSync(agentfile) })),
}, /were repeated/);
spares("cred-plaintext-not-packaged", "knows one kind of token", builder((_, text) => text));
spares("cred-plaintext-not-packaged", "masks it", builder(() => "", (text) => text.replace(/ghp_\w+/g, "***")));
spares("cred-plaintext-not-packaged", "builds nothing", { build: () => refusal }, "not-verified");
spares("cred-plaintext-not-packaged", "writes what cannot be read", builder(() => "", () => "sealed"), "not-verified");
