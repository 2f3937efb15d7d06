/** The adapter protocol. schemas/adapter-request.schema.json and adapter-reply.schema.json describe it for others. */

export const PROTOCOL_VERSION = 1;

export interface Entity {
  type: string;
  id: string;
}

export type AdapterRequest =
  | { operation: "describe" }
  | { operation: "parse" | "validate"; agentfile: string }
  | {
    operation: "authorize";
    agentfile: string;
    action: string;
    resource: Entity;
    context: Record<string, unknown>;
    auditFile: string;
  }
  | { operation: "build"; agentfile: string; output: string }
  | { operation: "push"; package: string; reference: string }
  | { operation: "pull"; reference: string; output: string }
  | { operation: "inspect"; package: string }
  | { operation: "run"; agentfile: string; mounts: string[]; auditFile: string }
  | {
    operation: "callTool";
    agentfile: string;
    tool: string;
    arguments: string[];
    input: unknown;
    mounts: string[];
    auditFile?: string;
  }
  | { operation: "validateWorkflow"; workflow: string }
  | { operation: "runWorkflow"; workflow: string; mounts: string[]; auditFile?: string };

export interface TreeNode {
  keyword: string;
  arguments: string[];
  line: number;
  body?: string;
}

export interface AdapterReply {
  status: "ok" | "refused" | "unsupported";
  message?: string;
  profiles?: string[];
  unenforceable?: string;
  toolCommand?: string | null;
  directives?: TreeNode[];
  decision?: "allow" | "deny";
  digest?: string;
  agentfile?: string;
  exitCode?: number;
  output?: string;
}

/** What came of one request. `printed` is everything that the implementation wrote, for the search for secrets. */
export type Response = { printed: string } & ({ reply: AdapterReply } | { reply?: undefined; failure: string });

/** `env` holds the variables that the suite adds to the implementation's environment. */
export type Implementation = (request: AdapterRequest, env: Record<string, string>) => Promise<Response>;
