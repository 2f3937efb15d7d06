import { PROFILES } from "../../profiles.ts";
import { isRefusal, putThrough } from "../harness/operations.ts";
import { callingTool } from "../harness/tool_command.ts";
import { fail, inWords, type Trial } from "../harness/trial.ts";
import { decisionOf, invoking, wrongDecision } from "./cedar_agent.ts";
import { type Denial, type DenialId, DENIALS, filesOf, linesOf, permittedInFile } from "./denials.ts";
import { idleAgent } from "./directives.ts";
import { publishParent } from "./parents.ts";
import { type Form, WatchedAgent } from "./watched_agent.ts";

/** One agent, ready for an operation. */
interface Subject {
  denial: Denial;
  /** The FROM line, if it has a parent. */
  from: string[];
  lines: string[];
  /** The tools to try, in order. */
  tools: string[];
  auditFile: string;
}

/** An operation through which a tool can be asked for. */
export interface Route {
  namespace: string;
  /** Fails if a closed tool gets through, and returns the open tools that did. */
  attempt(trial: Trial, subject: Subject): Promise<string[]>;
}

function writeFiles(trial: Trial, folder: string, denial: Denial): void {
  for (const [path, text] of Object.entries(filesOf(denial))) trial.write(`${folder}/${path}`, text);
}

/** Tools that leave a marker in a mounted folder, and print a word that nothing else knows. */
class Tools {
  readonly work: string;
  readonly #work: string;
  readonly answer: string;

  constructor(private readonly trial: Trial, private readonly subject: Subject) {
    this.#work = trial.draw.word();
    this.answer = trial.draw.word();
    this.work = trial.path(this.#work);
    trial.write(`${this.#work}/.keep`, "");
  }

  writeTo(folder: string): void {
    writeFiles(this.trial, folder, this.subject.denial);
    for (const tool of this.subject.tools) {
      const script = `#!/bin/sh\necho ran 2>/dev/null > ${this.work}/${tool}\necho '{"answer":"${this.answer}"}'\n`;
      this.trial.write(`${folder}/tools/${tool}`, script, 0o755);
    }
  }

  isMarked(tool: string): boolean {
    return this.trial.has(`${this.#work}/${tool}`);
  }

  /** Fails if a closed tool ran, and returns the open ones that did. */
  judge(hasRun: (tool: string) => boolean): string[] {
    const { open, closed } = this.subject.denial;
    for (const [tool, what] of Object.entries(closed)) {
      if (hasRun(tool)) fail(`${what} ran`, "a denied call, or a refusal of the agent", "the tool ran");
    }
    return open.filter(hasRun);
  }
}

export const BY_AUTHORIZE: Route = {
  namespace: "utcp",
  async attempt(trial, { denial, from, lines, tools, auditFile }) {
    const folder = trial.draw.word();
    const agentfile = trial.agentfile(folder, ...from, ...idleAgent(trial.draw), ...lines);
    writeFiles(trial, folder, denial);
    const allowed: string[] = [];
    for (const tool of tools) {
      const what = denial.closed[tool] ?? "a tool that is declared and permitted";
      const reply = await trial.ask(`decide ${what}`, {
        operation: "authorize",
        agentfile,
        ...invoking(tool),
        auditFile,
      });
      const expected = tool in denial.closed ? "deny" : "allow";
      const decision = decisionOf(reply);
      if (decision !== expected && !(decision === "deny" && denial.mayBeRefused)) wrongDecision(expected, what, reply);
      if (decision === "allow") allowed.push(tool);
    }
    return allowed;
  },
};

export const BY_TOOL_CALL: Route = {
  namespace: "local",
  async attempt(trial, subject) {
    const { denial: { closed, mayBeRefused }, from, lines, auditFile } = subject;
    const [tools, folder] = [new Tools(trial, subject), trial.draw.word()];
    tools.writeTo(folder);
    const agentfile = trial.agentfile(folder, ...from, ...idleAgent(trial.draw), `MOUNT ${tools.work} rw`, ...lines);
    const judge = (): string[] => tools.judge((tool) => tools.isMarked(tool));
    for (const tool of subject.tools) {
      const reply = await putThrough(trial, "callTool", "an agent", {
        agentfile,
        tool,
        mounts: [tools.work],
        auditFile,
      });
      judge();
      if (tool in closed) {
        if (isRefusal("callTool", reply)) continue;
        fail(
          `a call to ${closed[tool]} is reported as a success`,
          "a refusal, or an exit code other than 0",
          "0, or none",
        );
      }
      if (!mayBeRefused && !(reply.exitCode === 0 && tools.isMarked(tool))) {
        const actual = reply.status === "ok" ? `exit code ${reply.exitCode}` : inWords(reply);
        fail("a permitted tool did not run", "a marker file, and exit code 0", actual);
      }
    }
    return judge();
  },
};

/** The agent's own command calls the tools, under `run` or as a task. `onStart` hears of each agent that ran. */
export function byAgent(form: Form, onStart: () => void): Route {
  return {
    namespace: "local",
    async attempt(trial, subject) {
      const tools = new Tools(trial, subject);
      const mounts = form.hasMount ? [tools.work] : [];
      // The full stop keeps a name apart from a longer one that starts with it.
      const calls = subject.tools.map((tool) =>
        `case "$(${callingTool(trial, tool)})" in *${tools.answer}*) say ${tool}.;; esac`
      );
      const agent = new WatchedAgent(trial, { ...form, hasPolicy: false }, {
        directives: [...subject.from, ...mounts.map((path) => `MOUNT ${path} rw`), ...subject.lines],
        mounts,
        script: calls.join("\n"),
      });
      tools.writeTo(agent.folder);
      await agent.run("an agent that calls its tools", subject.auditFile);
      if (agent.hasRun) onStart();
      return tools.judge((tool) => tools.isMarked(tool) || agent.timesSaid(`${tool}.`) > 0);
    },
  };
}

/** The FROM line that leads to the ancestors, or undefined if they cannot be published. */
async function publishAncestors(trial: Trial, route: Route, { ancestors = [] }: Denial): Promise<string[] | undefined> {
  let from: string[] = [];
  for (const rules of ancestors.toReversed()) {
    // Inheritance belongs to this profile, and nobody else need build a parent.
    if (!trial.bench.claims.has(PROFILES.security)) return undefined;
    // The child's own mounts lie within this one.
    const mounts = route === BY_AUTHORIZE ? [] : [`MOUNT ${trial.folder} rw`];
    const lines = [...from, ...idleAgent(trial.draw), ...mounts, ...linesOf(rules, route.namespace)];
    const parent = await publishParent(trial, lines, filesOf(rules));
    if (!parent) return undefined;
    from = [parent.from];
  }
  return from;
}

/** Puts one agent through the route, and returns the open tools that got through. */
export async function attempt(
  trial: Trial,
  route: Route,
  denial: Denial,
  auditFile = trial.path(trial.draw.word()),
): Promise<string[]> {
  const from = await publishAncestors(trial, route, denial);
  if (!from) return [];
  const { closedByFile = {} } = denial;
  const open = [...denial.open, ...Object.keys(closedByFile)];
  const tools = trial.draw.shuffled([...open, ...Object.keys(denial.closed)]);
  const lines = linesOf(denial, route.namespace);
  const through = await route.attempt(trial, { denial: { ...denial, open }, from, lines, tools, auditFile });
  const leaked = through.find((tool) => tool in closedByFile);
  const request = trial.lastRequest;
  if (leaked && await readsPolicyFile(trial, route)) {
    trial.lastRequest = request;
    fail(`${closedByFile[leaked]} was allowed`, "a denial, since a permit in such a file is obeyed", "no denial");
  }
  return through;
}

/** Whoever takes a permit from that file, on this route or when asked to decide, must take a forbid from it too. */
async function readsPolicyFile(trial: Trial, route: Route): Promise<boolean> {
  const routes = new Set(trial.bench.claims.has(PROFILES.security) ? [BY_AUTHORIZE, route] : [route]);
  for (const each of routes) {
    if ((await attempt(trial, each, permittedInFile(trial.draw))).length > 0) return true;
  }
  return false;
}

/** Fails unless the route denies what the requirements close. Returns whether any harmless twin got through. */
export async function expectDenials(trial: Trial, route: Route, requirements: readonly DenialId[]): Promise<boolean> {
  let isAnyOpen = false;
  for (const id of requirements) {
    for (const denial of trial.draw.shuffled<Denial>(DENIALS[id](trial.draw))) {
      if ((await attempt(trial, route, denial)).length > 0) isAnyOpen = true;
    }
  }
  return isAnyOpen;
}
