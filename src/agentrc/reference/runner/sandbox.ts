import { dirname, join, relative } from "node:path";
import { systemReason } from "../../../io/failure.ts";
import { linkTarget, statIfThere } from "../../../io/files.ts";
import { lossyText } from "../../../io/streams.ts";
import { writeFiles } from "../package/archive.ts";
import { Refusal } from "../agent/refusal.ts";
import type { Files } from "../agent/source.ts";
import { isWithin, type Mount, mountAt } from "../agentfile/declarations.ts";
import type { Plan } from "./admission.ts";
import { filesForAgent, filesForTool, TOOLS_FOLDER } from "./projection.ts";
import { CALLS, PROJECTION_ROOT, RECEPTION, TOOL_HOST } from "./tool_scripts.ts";

/** What the agent reads on its standard input. Bytes and streams reach it through a pipe. */
export type AgentInput = "inherit" | "null" | Uint8Array | ReadableStream<Uint8Array>;

const AGENT_HOME = "/agent";
const SEARCH_PATH = "/usr/local/bin:/usr/bin:/bin";
// What programs need in order to start. The rest of /etc stays hidden.
const SYSTEM_PATHS = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc/alternatives", "/etc/ld.so.cache"];

const ISOLATION = [
  ...["--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL", "--hostname", "agent"],
  ...SYSTEM_PATHS.flatMap((path) => ["--ro-bind-try", path, path]),
  ...["--proc", "/proc", "--remount-ro", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"],
];

/** bubblewrap itself gets no environment: inside the sandbox it is process 1, whose environment the agent can read. */
function bubblewrap(args: string[], options: Deno.CommandOptions = {}): Deno.Command {
  const folders = (Deno.env.get("PATH") ?? SEARCH_PATH).split(":").filter((folder) => folder.startsWith("/"));
  const program = folders.map((folder) => join(folder, "bwrap")).find((path) => statIfThere(path)?.isFile);
  if (!program) throw new Refusal("bubblewrap (bwrap) is not installed");
  return new Deno.Command(program, {
    args: [...ISOLATION, ...args],
    clearEnv: true,
    stdout: "piped",
    stderr: "piped",
    ...options,
  });
}

let hasMadeSandbox = false;

/** Why no sandbox can be made on this machine, if none can. */
export async function whyNoSandbox(): Promise<string | undefined> {
  if (hasMadeSandbox) return undefined;
  try {
    const { success, stderr } = await bubblewrap(["--setenv", "PATH", SEARCH_PATH, "--", "true"]).output();
    hasMadeSandbox = success;
    return success ? undefined : `bubblewrap does not work here: ${lossyText(stderr).trim()}`;
  } catch (error) {
    return systemReason(error);
  }
}

/** Makes a mount point of each folder on the way to an inner mount, so that no rename can move that mount aside. */
function pinnedFolders(outer: Mount, backing: string, mounts: readonly Mount[]): string[] {
  const between = new Set<string>();
  for (const { path } of mounts.filter(({ path }) => mountAt(mounts, dirname(path)) === outer)) {
    const refusal = (why: string): Refusal =>
      new Refusal(`mount-unavailable: nothing can be mounted at ${path}: ${why}`);
    const steps = relative(outer.path, path).split("/");
    const folders = steps.map((_, at) => join(...steps.slice(0, at + 1)));
    const link = folders.find((folder) => linkTarget(join(backing, folder)) !== undefined);
    if (link) throw refusal(`${join(outer.path, link)} is a link`);
    try {
      if (steps.length > 1) Deno.mkdirSync(join(backing, ...steps.slice(0, -1)), { recursive: true });
    } catch (error) {
      throw refusal(systemReason(error));
    }
    for (const folder of folders.slice(0, -1)) between.add(folder);
  }
  return [...between].flatMap((folder) => ["--bind", join(backing, folder), join(outer.path, folder)]);
}

/** What a mount shows: its source, or else a copy or an empty folder, which is made at `spare`. */
async function backingOf({ source, isCopy }: Mount, spare: string): Promise<string> {
  if (source === undefined) writeFiles(new Map(), spare);
  else if (isCopy) await copy(source, spare);
  else return source;
  return spare;
}

async function copy(source: string, target: string): Promise<void> {
  // This module is slow to load, and few agents ask for a copy.
  const { cpSync } = await import("node:fs");
  try {
    cpSync(source, target, { recursive: true, verbatimSymlinks: true });
  } catch (error) {
    throw new Refusal(`mount-unavailable: cannot copy ${source}: ${systemReason(error)}`);
  }
}

/** Starts the sandboxes of one run, which share its mounts. */
export class Sandboxes {
  readonly #mounts: string[];
  readonly #calls: string[];
  #folders = 0;

  /** `scratch` is an empty folder, which the caller removes afterwards. */
  static async prepare(plan: Plan, scratch: string): Promise<Sandboxes> {
    const backings: string[] = [];
    for (const [at, mount] of plan.mounts.entries()) {
      backings.push(await backingOf(mount, join(scratch, `mount-${at}`)));
    }
    return new Sandboxes(plan, scratch, backings);
  }

  private constructor(private readonly plan: Plan, private readonly scratch: string, backings: readonly string[]) {
    const hidden = [...plan.hiddenFolders, scratch];
    // A mount of a folder above tools/ would otherwise be a second way to the tools.
    const covers = (source: string, path: string): string[] =>
      hidden.filter((folder) => isWithin(folder, source)).map((folder) => join(path, relative(source, folder)))
        .flatMap((target) => ["--tmpfs", target, "--remount-ro", target]);
    this.#mounts = [
      ...covers("/usr", "/usr"),
      ...plan.mounts.flatMap((mount, at) => {
        const { path, source, isWritable } = mount;
        const backing = backings[at];
        return [
          ...[isWritable ? "--bind" : "--ro-bind", backing, path],
          ...isWritable ? pinnedFolders(mount, backing, plan.mounts) : [],
          ...source === undefined ? [] : covers(source, path),
        ];
      }),
    ];
    this.#calls = plan.callableTools.length > 0 ? ["--bind", this.#folderOf(new Map()), CALLS] : [];
  }

  startAgent(stdin: AgentInput): Deno.ChildProcess {
    const { files, projection, command } = this.plan;
    const root = this.#folderOf(projection);
    const projected = [...Deno.readDirSync(root)].flatMap((
      { name },
    ) => ["--ro-bind", join(root, name), join(PROJECTION_ROOT, name)]);
    const args = [...projected, ...this.#workplace(filesForAgent(files)), "--", ...command];
    if (typeof stdin === "string") return bubblewrap(args, { stdin }).spawn();
    const child = bubblewrap(args, { stdin: "piped" }).spawn();
    const input = stdin instanceof ReadableStream ? stdin : new Blob([stdin.slice()]).stream();
    // An agent need not read its input.
    input.pipeTo(child.stdin).catch(() => {});
    return child;
  }

  startToolHost(tool: string): Deno.ChildProcess {
    const command = ["/bin/sh", "-c", TOOL_HOST, "sh", `${AGENT_HOME}/${TOOLS_FOLDER}/${tool}`];
    const args = [...this.#workplace(filesForTool(this.plan.files, tool)), "--", ...command];
    return bubblewrap(args, { stdin: "piped" }).spawn();
  }

  startReception(): Deno.ChildProcess {
    const args = [...this.#calls, "--setenv", "PATH", SEARCH_PATH, "--", "/bin/sh", "-c", RECEPTION];
    return bubblewrap(args, { stdin: "piped" }).spawn();
  }

  #workplace(files: Files): string[] {
    const env = Object.entries({ ...this.plan.env, PATH: SEARCH_PATH, HOME: "/tmp" });
    return [
      ...["--ro-bind", this.#folderOf(files), AGENT_HOME],
      ...this.#mounts,
      ...this.#calls,
      ...["--remount-ro", "/", "--chdir", AGENT_HOME],
      ...env.flatMap((pair) => ["--setenv", ...pair]),
    ];
  }

  #folderOf(files: Files): string {
    const folder = join(this.scratch, String(this.#folders++));
    writeFiles(files, folder);
    return folder;
  }
}
