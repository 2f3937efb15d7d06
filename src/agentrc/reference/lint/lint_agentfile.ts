import { Recorder } from "../../../engine/recorder.ts";
import type { Observations } from "../../../engine/result.ts";
import { count } from "../../../text/phrases.ts";
import type { TreeNode } from "../../protocol.ts";
import { READING } from "../agentfile/reading_rules.ts";
import type { Directive } from "../agentfile/parse.ts";
import type { AgentfileProblem } from "../agentfile/problem.ts";
import type { Policy } from "../policy/policy.ts";
import { AGENTFILE_CHECKS, LINT_RULES } from "./checks/all.ts";
import type { Agentfile } from "./checks/check.ts";
import { MaskedFile, type TextFile } from "./masked_file.ts";
import { readAgentfile } from "./read_agentfile.ts";

export interface Linted {
  observations: Observations;
  /** The directives that are well formed, in source order. */
  directives: Directive[];
  policy: Policy;
}

/** Checks an Agentfile, with the policy/agent.cedar beside it if there is one. */
export async function lintAgentfile(
  file: TextFile,
  policyFile?: TextFile,
  folder?: string,
  fileSecrets?: (directives: Directive[]) => { message: string; fix: string }[] | Error,
): Promise<Linted> {
  const recorder = new Recorder(file.name, LINT_RULES);
  const main = new MaskedFile(file, recorder);
  const cedar = policyFile && new MaskedFile(policyFile, recorder);
  const agentfile = { ...readAgentfile(main, cedar), folder };
  const { directives, policy, parsed, readingProblems } = agentfile;

  if (!main.isText || readingProblems.some(({ rule }) => rule.precondition)) {
    main.report(readingProblems);
  } else if (cedar && !cedar.isText) {
    main.report(await problemsWithoutPolicy(agentfile));
  } else {
    recorder.amounts = { directives: parsed.directives.length };
    recorder.extent = `in ${count(parsed.directives.length, "directive")}`;
    const problems = await runChecks(agentfile, recorder);
    cedar?.report([...problems.filter(({ isInPolicyFile }) => isInPolicyFile), ...cedar.secretProblems()]);
    main.report(problems.filter(({ isInPolicyFile }) => !isInPolicyFile));
    const secrets = fileSecrets?.(directives) ?? [];
    if (secrets instanceof Error) {
      recorder.notVerified(`the agent's files were not searched, because ${secrets.message}`, READING.plaintext);
    } else for (const secret of secrets) recorder.report(READING.plaintext, secret);
  }
  const tree = { directives: parsed.directives.map(treeNodeOf) };
  return { observations: { ...recorder.observations(), tree }, directives, policy };
}

async function runChecks(agentfile: Agentfile, recorder: Recorder): Promise<AgentfileProblem[]> {
  const problems: AgentfileProblem[][] = [];
  for (const check of AGENTFILE_CHECKS) {
    const answer = await check.run(agentfile);
    if ("notOffered" in answer) recorder.notOffered(answer.notOffered, check.rule);
    else if ("notVerified" in answer) recorder.notVerified(answer.notVerified, check.rule);
    else {
      recorder.ran(check.rule);
      problems.push(answer);
    }
  }
  return problems.flat();
}

/** With a part of the agent unread, problems are still worth telling, but no rule passes. */
async function problemsWithoutPolicy(agentfile: Agentfile): Promise<AgentfileProblem[]> {
  const checks = AGENTFILE_CHECKS.filter(({ needsPolicy }) => !needsPolicy);
  const answers = await Promise.all(checks.map((check) => check.run(agentfile)));
  return answers.flatMap((answer) => Array.isArray(answer) ? answer : []);
}

function treeNodeOf({ keyword, arguments: args, line, body }: Directive): TreeNode {
  return { keyword, arguments: args, line, body };
}
