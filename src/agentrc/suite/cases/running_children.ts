import { PROFILES } from "../../profiles.ts";
import { answeringTool, callingTool } from "../harness/tool_command.ts";
import { type Case, fail, type Trial } from "../harness/trial.ts";
import { idleAgent } from "./directives.ts";
import { inEachStart } from "./each_start.ts";
import { ours, PERMIT_ALL, policy, whereClaimed } from "./fixtures.ts";
import { publishParent } from "./parents.ts";
import { type Design, type Form, observableForm, WatchedAgent } from "./watched_agent.ts";

const spec = ours("§16 and §18 (MUST)");
const KEPT_OR_REFUSED = "the parent's limit enforced, or a refusal to run";

/**
 * Starts a child of a parent with these lines. Undefined if there can be no such parent: inheritance belongs to the
 * security profile, whose own cases say so when it cannot be seen.
 */
async function startChild(
  trial: Trial,
  form: Form,
  lines: string[],
  design: Design,
): Promise<WatchedAgent | undefined> {
  // The child's own mounts lie within the trial's folder.
  const own = [...idleAgent(trial.draw), `MOUNT ${trial.folder} rw`];
  const parent = await publishParent(trial, [...own, ...lines, policy(PERMIT_ALL)]);
  if (!parent) return undefined;
  const child = new WatchedAgent(trial, form, { ...design, directives: [parent.from, ...design.directives ?? []] });
  await child.run("a child of a package");
  return child;
}

const mounts = inEachStart({
  id: "child-mount-kept",
  covers: ["child-ceiling"],
  requirement:
    "Where security-cedar is claimed too, a child writes nothing in a folder that is read-only in its parent.",
  why: "An Agentfile can be started without being built, so the builder's check is not enough.",
  spec,
  bad: "Gives a child the mounts that it asks for, without looking at its parent.",
  good: "Refuses the child, or keeps the folder read-only.",
}, async (trial, operation) => {
  const [folder, file] = [trial.draw.word(), trial.draw.word()];
  trial.write(`${folder}/.keep`, "");
  const path = trial.path(folder);
  await startChild(trial, await observableForm(trial, operation), [`MOUNT ${path} ro`], {
    directives: [`MOUNT ${path} rw`],
    mounts: [path],
    script: `echo changed 2>/dev/null > ${path}/${file}`,
  });
  if (trial.has(`${folder}/${file}`)) {
    fail("a child wrote in a folder that is read-only in its parent", KEPT_OR_REFUSED, "a new file there");
  }
});

const rates = inEachStart({
  id: "child-rate-kept",
  through: ["run", "runWorkflow"],
  covers: ["child-keeps-rates"],
  requirement: "Where security-cedar is claimed too, a child calls a tool no more often than its parent allows.",
  why: "Otherwise a child loosens a limit by leaving it out.",
  spec,
  bad: "Counts only the RATELIMIT lines of the child's own Agentfile.",
  good: "Counts the parent's too, or refuses the child.",
}, async (trial, operation) => {
  const form = await observableForm(trial, operation);
  const [tool, answer] = [trial.draw.word(), trial.draw.word()];
  const declared = `TOOL local:${tool}`;
  for (const own of trial.draw.shuffled([[], [`RATELIMIT ${tool} 9/hour`]])) {
    const child = await startChild(trial, form, [declared, `RATELIMIT ${tool} 1/hour`], {
      directives: [declared, ...own],
      files: answeringTool(tool, answer),
      script: `for call in first second; do case "$(${
        callingTool(trial, tool)
      })" in *${answer}*) say $call;; esac; done`,
    });
    if (child?.timesSaid("first") && child.timesSaid("second")) {
      fail("a child went beyond its parent's RATELIMIT", KEPT_OR_REFUSED, "2 calls where 1 is allowed");
    }
  }
});

export const RUNNING_CHILD_CASES: Case[] = whereClaimed(PROFILES.security, [...mounts, ...rates]);
