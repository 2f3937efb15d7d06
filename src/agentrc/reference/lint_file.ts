import { Recorder } from "../../engine/recorder.ts";
import type { Observations } from "../../engine/result.ts";
import { obstacleOfFailure } from "../../engine/standing.ts";
import { fingerprint } from "../../io/digest.ts";
import { attempt, IoFailure } from "../../io/failure.ts";
import { STDIN } from "../../io/files.ts";
import { LIMITS } from "../../limits.ts";
import { lintAgentfile } from "./lint/lint_agentfile.ts";
import { READING } from "./agentfile/reading_rules.ts";
import { LINT_RULES } from "./lint/checks/all.ts";
import type { Directive } from "./agentfile/parse.ts";
import { type FileSecret, secretsInFiles } from "./agent/file_secrets.ts";
import { Refusal } from "./agent/refusal.ts";
import { type AgentSource, readSource } from "./agent/source.ts";

/** Lints a workflow, known by its name, or else an Agentfile or the folder that holds one. */
export async function lintFile(path: string): Promise<Observations> {
  const isWorkflow = /\.ya?ml$/i.test(path);
  const source = await attempt(readSource(path, isWorkflow ? LIMITS.workflowBytes : LIMITS.agentfileBytes));
  if (source instanceof IoFailure) {
    const recorder = new Recorder(path, LINT_RULES);
    recorder.report(READING.readable, { message: source.message });
    recorder.obstacle = obstacleOfFailure(source.kind);
    return recorder.observations();
  }
  const { agentfile, policyFile } = source;
  const folder = path === STDIN ? undefined : source.folder;
  const fileSecrets = (directives: Directive[]): FileSecret[] | Error =>
    folder === undefined ? [] : secretsOf(source, directives);
  const observations = isWorkflow
    ? (await import("./workflow.ts")).lintWorkflow(agentfile)
    : (await lintAgentfile(agentfile, policyFile, folder, fileSecrets)).observations;
  return {
    ...observations,
    inputs: await Promise.all((policyFile && !isWorkflow ? [agentfile, policyFile] : [agentfile]).map(fingerprint)),
  };
}

function secretsOf(source: AgentSource, directives: Directive[]): FileSecret[] | Error {
  try {
    return [...secretsInFiles(source.files(directives))];
  } catch (error) {
    if (error instanceof Refusal || error instanceof IoFailure) return error;
    throw error;
  }
}
