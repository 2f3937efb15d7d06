import { statIfThere } from "../../../io/files.ts";
import { quote } from "../../../text/phrases.ts";
import { type Agent, filesOf } from "../agent/agent.ts";
import type { Audit } from "../agent/audit.ts";
import {
  argumentsOf,
  credentialsOf,
  isWithin,
  type Mount,
  timeoutSeconds,
  toolIds,
  valuesOf,
} from "../agentfile/declarations.ts";
import { verifyLock } from "../package/lock.ts";
import { type AccessRequest, authorize } from "../agent/authorize.ts";
import { entity, mountPermitText, statementText } from "../policy/vocabulary.ts";
import { refuseSecrets } from "../agent/file_secrets.ts";
import { admitIdleForbids } from "../agent/idle_forbids.ts";
import { Refusal } from "../agent/refusal.ts";
import type { Files } from "../agent/source.ts";
import { CallLimits } from "./call_limits.ts";
import { mustBeAllowedThroughout } from "./mount_policy.ts";
import { backedMounts, type Operator, toolFoldersOf } from "./mounts.ts";
import { packagedTools, projectedSops, projectedTools, TOOLS_FOLDER } from "./projection.ts";
import {
  packagePathsOf,
  refuseHardLinks,
  refuseWritableAudit,
  refuseWritableSources,
  withReadOnlyCovers,
} from "./read_only.ts";
import { OUTPUT_LIMIT, supportFor, uncountedRates } from "../runner_support.ts";
import { PROJECTION_ROOT } from "./tool_scripts.ts";

export type { Operator };

/** One call of a projected tool, made in place of the agent's command. */
export interface ToolCall {
  tool: string;
  arguments: string[];
}

/** Everything about a run, settled before it starts. */
export interface Plan {
  command: string[];
  files: Files;
  /** What the agent finds at /agentrc. */
  projection: Files;
  /** The tools that the agent can ask for, and those among them that are both declared and packaged. */
  callableTools: string[];
  providedTools: string[];
  callLimits: CallLimits;
  /** Folders of this machine that no mount may show. */
  hiddenFolders: string[];
  /** `source` is a real path on this machine. Without one, the mount is an empty scratch folder. */
  mounts: Mount[];
  /** Each credential's variable holds only a placeholder. */
  env: Record<string, string>;
  secrets: string[];
  timeoutSeconds: number;
  maxOutput: number;
  /** The directives that were not carried out. */
  notices: string[];
}

/** Refuses the agent unless everything that it declares can be enforced, is permitted, and is there. */
export async function admit(agent: Agent, operator: Operator, audit: Audit, call?: ToolCall): Promise<Plan> {
  const { directives, generations: [own] } = agent;
  const notices = new Set(admitIdleForbids(agent.idleForbids));
  for (const directive of directives) {
    const support = supportFor(directive);
    if (support && "refusal" in support) {
      throw new Refusal(`${support.refusal} (${directive.keyword}, line ${directive.line})`);
    }
    if (support) notices.add(`${directive.keyword} ${support.notice}`);
  }
  const [image = "scratch"] = valuesOf(agent.generations.at(-1)!.directives, "FROM");
  if (image !== "scratch") {
    notices.add(`the image ${quote(image)} is not used: the command runs on this machine's own programs`);
  }
  const command = call ? commandFor(call) : argumentsOf(directives, "CMD")[0];
  if (!command) throw new Refusal("unsupported-entrypoint: there is no CMD");
  const files = filesOf(agent);
  refuseSecrets(files);
  await verifyLock(own, files);
  const sops = projectedSops(directives, files);

  const declared = toolIds(directives);
  const packaged = packagedTools(files);
  for (const tool of declared.filter((each) => !packaged.includes(each))) {
    notices.add(`the tool ${quote(tool)} is not provided to the agent: there is no such file in tools/`);
  }
  const providedTools = packaged.filter((tool) => declared.includes(tool));
  for (const path of providedTools.map((tool) => `${TOOLS_FOLDER}/${tool}`)) {
    if (files.get(path)!.isExecutable) continue;
    const rebuild = own.source.folder === undefined ? ", and build the package again" : "";
    notices.add(`${quote(path)} is not executable, so every call of it will fail; run chmod +x on it${rebuild}`);
  }
  const [uncounted] = uncountedRates(directives);
  if (uncounted) throw new Refusal(uncounted.refusal);
  const callableTools = [...new Set(call ? [...packaged, call.tool] : packaged)];

  async function mustBeAllowed(request: AccessRequest, permit: string): Promise<void> {
    const { decision, reason } = await authorize(agent, request, audit);
    if (decision === "allow") return;
    const fix = reason === "no permit applies" ? `; add to POLICY: ${permit}` : "";
    throw new Refusal(`policy-denied: ${request.action} on ${quote(request.resource.id)}: ${reason}${fix}`);
  }
  const mounts = backedMounts(agent, operator);
  refuseWritableAudit(operator.auditFile, mounts);
  refuseWritableSources(agent, mounts);
  const definitions = [...packagePathsOf(agent), ...operator.definitions ?? []];
  refuseHardLinks(agent, definitions.concat(operator.auditFile ?? []), mounts);
  for (const { path } of mounts.filter(({ source, isWritable }) => isWritable && source === undefined)) {
    notices.add(`what the agent writes in ${path} is discarded when it ends; to keep it, add --mount ${path}=FOLDER`);
  }
  for (const { path, source, isWritable } of mounts) {
    const innerMounts = mounts.map((inner) => inner.path).filter((inner) => inner !== path && isWithin(inner, path));
    const isFile = source !== undefined && statIfThere(source)?.isFile;
    for (const action of isWritable ? ["filesystem.read", "filesystem.write"] : ["filesystem.read"]) {
      await mustBeAllowed({ action, resource: entity("Path", path), context: { path } }, mountPermitText(action, path));
      if (!isFile) await mustBeAllowedThroughout(agent, action, { path, innerMounts });
    }
  }

  const env: Record<string, string> = {};
  const secrets: string[] = [];
  // Only credentials without a host get this far, and those may be substituted nowhere.
  for (const { name, source } of credentialsOf(directives)) {
    const request = { action: "cred.resolve", resource: entity("Credential", name), context: {} };
    await mustBeAllowed(request, statementText("permit", request.action, request.resource));
    const value = operator.env(source.slice("env:".length));
    if (!value) {
      throw new Refusal(`credential-unresolved: ${source} is not set, and the credential ${quote(name)} needs it`);
    }
    audit.record("credential.withheld", { credential: name, source });
    const variable = name.toUpperCase().replace(/\W/g, "_");
    env[variable] = `$${variable}`;
    secrets.push(value);
  }
  const limits = argumentsOf(directives, "LIMIT").filter(([name]) => name === OUTPUT_LIMIT).map(([, value]) =>
    Number(value)
  );
  return {
    command,
    files,
    projection: new Map([...sops, ...projectedTools(files, callableTools)]),
    callableTools,
    providedTools,
    callLimits: new CallLimits(directives),
    hiddenFolders: toolFoldersOf(agent),
    mounts: withReadOnlyCovers(definitions, mounts),
    env,
    secrets,
    timeoutSeconds: timeoutSeconds(directives),
    maxOutput: limits.reduce((least, limit) => Math.min(least, limit), Infinity),
    notices: [...notices],
  };
}

function commandFor({ tool, arguments: args }: ToolCall): string[] {
  if (/^\.{0,2}$|[/\n\0]/.test(tool)) throw new Refusal(`${quote(tool)} is not the name of a tool`);
  if (args.some((argument) => argument.includes("\0"))) throw new Refusal("an argument cannot hold a null character");
  return [`${PROJECTION_ROOT}/${TOOLS_FOLDER}/${tool}`, ...args];
}
