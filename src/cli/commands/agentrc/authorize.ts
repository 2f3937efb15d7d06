import { Audit } from "../../../agentrc/reference/agent/audit.ts";
import { type AccessRequest, authorize, type Decision } from "../../../agentrc/reference/agent/authorize.ts";
import { parseEntity } from "../../../agentrc/reference/policy/vocabulary.ts";
import { Refusal } from "../../../agentrc/reference/agent/refusal.ts";
import { IoFailure } from "../../../io/failure.ts";
import { parseJson } from "../../../document/json/parse_text.ts";
import { isObject } from "../../../document/json/value.ts";
import { utf8 } from "../../../io/streams.ts";
import { inertJson } from "../../../report/json.ts";
import { printable } from "../../../text/printable.ts";
import { EXIT, type Invocation, UsageError } from "../../usage/command.ts";
import { stdout } from "../../output/terminal.ts";
import { auditSink, withStore } from "./common.ts";

export async function run(invocation: Invocation): Promise<number> {
  const [path] = invocation.expectOperands(1);
  const request = await requestOf(invocation);
  return withStore(invocation, async (store, mask) => {
    const decided = store.agent(path).then((agent) =>
      authorize(agent, request, new Audit(agent.directives, auditSink(invocation)))
    );
    const { decision, reason } = await decided.catch((error): Decision => {
      if (error instanceof Refusal || error instanceof IoFailure) {
        return { decision: "deny", reason: mask(error.message) };
      }
      throw error;
    });
    stdout.write(
      `${
        invocation.one("format") === "json" ? inertJson({ decision, reason }) : `${decision}: ${printable(reason)}`
      }\n`,
    );
    return decision === "allow" ? EXIT.pass : EXIT.fail;
  });
}

async function requestOf(invocation: Invocation): Promise<AccessRequest> {
  const action = invocation.one("action");
  const resource = parseEntity(invocation.one("resource") ?? "");
  const context = await parseJson(utf8(invocation.one("context") ?? "{}"));
  if (action === undefined) throw new UsageError("--action is needed, such as --action tool.invoke.");
  if (!resource) {
    throw new UsageError(
      `--resource takes Type::"id", such as 'AgentRC::Tool::"file_read"'; the single quotes keep the shell from eating the double ones.`,
    );
  }
  if (context.problem || !isObject(context.value)) {
    throw new UsageError(`--context takes a JSON object, such as '{"path":"/notes/a"}'.`);
  }
  return { action: parseEntity(action)?.id ?? action, resource, context: context.value };
}
