import { IoFailure } from "../../io/failure.ts";
import { concat, lossyText, utf8 } from "../../io/streams.ts";
import { PROFILES } from "../profiles.ts";
import type { AdapterReply, AdapterRequest, Implementation, TreeNode } from "../protocol.ts";
import { valid } from "./agent/agent.ts";
import { Audit, fileSink } from "./agent/audit.ts";
import { normalPath } from "./agentfile/declarations.ts";
import { lintFile } from "./lint_file.ts";
import { buildPackage } from "./package/build.ts";
import { writeLayout } from "./package/layout.ts";
import { openPackage } from "./package/open.ts";
import { authorize } from "./agent/authorize.ts";
import { Refusal } from "./agent/refusal.ts";
import type { Operator } from "./runner/mounts.ts";
import { runAgent } from "./runner/run.ts";
import { whyNoSandbox } from "./runner/sandbox.ts";
import type { Store } from "./store.ts";

/** Why the reference does not claim a profile on this machine. */
export async function unclaimedProfiles(): Promise<Map<string, string>> {
  const obstacle = await whyNoSandbox();
  const sandboxed = [PROFILES.runner, PROFILES.projection, PROFILES.workflow];
  return new Map(obstacle ? sandboxed.map((profile) => [profile, obstacle]) : []);
}

/** The reference behind the adapter protocol. */
export function referenceImplementation(store: Store): Implementation {
  return async (request, env) => {
    const reply = await answer(request, store, (name) => env[name] ?? Deno.env.get(name)).catch(
      (error): AdapterReply => {
        if (!(error instanceof Refusal || error instanceof IoFailure)) throw error;
        const details = error instanceof Refusal
          ? error.findings.map(({ place, message }) => place ? `line ${place.line}: ${message}` : message)
          : [];
        return { status: "refused", message: [error.message, ...details].join("; ") };
      },
    );
    return { reply, printed: JSON.stringify(reply) };
  };
}

async function answer(
  request: AdapterRequest,
  store: Store,
  env: (name: string) => string | undefined,
): Promise<AdapterReply> {
  const status = "ok";
  switch (request.operation) {
    case "describe": {
      const unclaimed = await unclaimedProfiles();
      return {
        status,
        profiles: Object.values(PROFILES).filter((profile) => !unclaimed.has(profile)),
        unenforceable: "URL https://example.com",
      };
    }
    case "parse":
      return { status, directives: await linted(request.agentfile, PROFILES.core) };
    case "validate":
    case "validateWorkflow":
      await linted("workflow" in request ? request.workflow : request.agentfile);
      return { status };
    case "authorize": {
      const agent = await store.agent(request.agentfile);
      const { decision, reason } = await authorize(
        agent,
        request,
        new Audit(agent.directives, fileSink(request.auditFile)),
      );
      return { status, decision, message: reason };
    }
    case "build":
      await writeLayout(await buildPackage(valid(await store.agent(request.agentfile))), request.output);
      return { status };
    case "push":
      return { status, digest: await store.push(request.package, request.reference) };
    case "pull":
      await store.pull(request.reference, request.output);
      return { status };
    case "inspect": {
      const { digest, agentfile } = await openPackage(await store.package(request.package), request.package);
      return { status, digest, agentfile: lossyText(agentfile.bytes) };
    }
    case "run": {
      let output = "";
      const keep = (bytes: Uint8Array): void => void (output += lossyText(bytes));
      const console = {
        stdin: "null" as const,
        stdout: keep,
        stderr: keep,
        tell: (line: string) => void (output += `${line}\n`),
      };
      const { exitCode } = await runAgent(
        await store.agent(request.agentfile),
        operatorFor(request, env),
        fileSink(request.auditFile),
        console,
      );
      return { status, exitCode, output };
    }
    case "callTool": {
      const stdout: Uint8Array[] = [];
      const stderr: Uint8Array[] = [];
      const tell = (line: string): void => void stderr.push(utf8(`${line.trimEnd()}\n`));
      const sink = request.auditFile === undefined ? tell : fileSink(request.auditFile);
      const { exitCode } = await runAgent(await store.agent(request.agentfile), operatorFor(request, env), sink, {
        stdin: utf8(JSON.stringify(request.input) ?? ""),
        stdout: (bytes) => stdout.push(bytes),
        stderr: (bytes) => stderr.push(bytes),
        tell,
      }, request);
      return { status, exitCode, output: lossyText(concat(stdout)), message: lossyText(concat(stderr)) };
    }
    case "runWorkflow":
      return (await import("./workflow_run/adapter.ts")).answerWorkflow(request, store, env);
    default:
      return { status: "unsupported", message: "the reference has no such operation" };
  }
}

function operatorFor({ mounts, auditFile }: { mounts: string[]; auditFile?: string }, env: Operator["env"]): Operator {
  return { mounts: new Map(mounts.map((path) => [normalPath(path), path])), env, auditFile };
}

/** Refuses a file with an error, or with `profile` only for an error under that profile. */
async function linted(path: string, profile?: string): Promise<TreeNode[] | undefined> {
  const { findings, tree } = await lintFile(path);
  const errors = findings.filter(({ severity, rule }) =>
    severity === "error" && (profile ?? rule.profile) === rule.profile
  );
  if (errors.length > 0) throw new Refusal("the file is not valid", errors);
  return tree?.directives as TreeNode[] | undefined;
}
