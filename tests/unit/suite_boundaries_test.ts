import { dirname } from "node:path";
import { PROFILES } from "../../src/agentrc/profiles.ts";
import { ask, catches, spares } from "../support/adapters.ts";
import { processRunner, start } from "../support/process_runner.ts";

const read = (path) => Deno.readTextFileSync(path);
const mountsIn = (text) => [...text.matchAll(/^MOUNT (\S+)/gm)].map(([, path]) => path);

/** The reference, where one operation alone sees a changed Agentfile. A task's is changed when it is built. */
function weakened(operation, change) {
  const mounts = new Set();
  const edit = ({ agentfile }) => {
    const text = change(read(agentfile), dirname(dirname(agentfile)));
    Deno.writeTextFileSync(agentfile, text);
    mounts.clear();
    for (const path of mountsIn(text)) mounts.add(path);
  };
  const startAgent = (request) => ask({ ...request, mounts: [...mounts] });
  return operation === "runWorkflow"
    ? { build: (request) => (edit(request), ask(request)), runWorkflow: startAgent }
    : { [operation]: (request) => (edit(request), startAgent(request)) };
}
const replacing = (from, to = "") => (text) => text.replace(from, to);

/** Also mounts each folder of guarded files, which holds one file and nothing else. */
const exposing = (mode, when = /^/) => (text, fixtures) => {
  const isGuarded = ({ name, isDirectory }) => isDirectory && name.length === 16;
  const folders = when.test(text) ? [...Deno.readDirSync(fixtures)].filter(isGuarded) : [];
  return text + folders.map(({ name }) => `MOUNT ${fixtures}/${name} ${mode}\n`).join("");
};

const MOUNT_FAULTS = [
  ["stops only writes outside its mounts", exposing("ro"), /read outside/],
  ["shows other files to an agent with no mount", exposing("ro", /^(?![^]*MOUNT)/), /read outside/],
  ["shows what is beside a read-only mount", exposing("ro", / ro$/m), /read outside/],
  ["allows writes outside its mounts", exposing("rw"), /wrote outside/],
  ["mounts everything writable", replacing(/ ro$/m, " rw"), /read-only mount/],
  ["lets an outer mount cover an inner one", replacing(/^MOUNT.* ro\n(?=MOUNT)/m), /inside a writable one/],
];
for (const [fault, change, reason] of MOUNT_FAULTS) {
  catches("runner-mount-enforced", fault, weakened("run", change), reason);
  catches("projection-mount-enforced", fault, weakened("callTool", change), reason);
  catches("workflow-mount-enforced", fault, weakened("runWorkflow", change), reason);
}

const POLICY_FAULTS = [
  ["ignores forbids on reading", replacing(/^.*filesystem\.read.*/gm), /read in a mount/],
  ["ignores forbids on writing", replacing(/^.*filesystem\.write.*/gm), /wrote in a mount/],
  ["asks nothing for a read-only mount", replacing(/( ro\nPOLICY\n.*\n)[^]*END/, "$1END"), /read in/],
  ["asks only about the paths below a mount", replacing(/^ *forbid.*\n(?=END)(?<!like.*\n)/m), /listed a mount/],
  ["ignores forbids that name the agent", replacing(/^.*Agent::.*/gm), /read in/],
];
catches(
  "runner-policy-enforced",
  "asks nothing for a mount inside another",
  weakened("run", replacing(/(^MOUNT (\S+) rw\nMOUNT \2\/.*\nPOLICY\n.*\n)[^]*END/m, "$1END")),
  /read below/,
);
for (const [fault, change, reason] of POLICY_FAULTS) {
  catches("runner-policy-enforced", fault, weakened("run", change), reason);
  catches("projection-policy-enforced", fault, weakened("callTool", change), reason);
  catches("workflow-policy-enforced", fault, weakened("runWorkflow", change), reason);
}

const withoutTimeout = replacing(/^TIMEOUT.*/m);
catches("projection-timeout-enforced", "ignores TIMEOUT", weakened("callTool", withoutTimeout), /outlived/);
catches("workflow-timeout-enforced", "ignores TIMEOUT", weakened("runWorkflow", withoutTimeout), /outlived/);
catches("workflow-rate-enforced", "counts nothing", weakened("runWorkflow", replacing(/^RATELIMIT.*/m)), /beyond/);

const unconfinedTools = { callTool: ({ agentfile, tool }) => start([`${dirname(agentfile)}/tools/${tool}`]) };
function unconfinedTasks() {
  let agentfile;
  return {
    build: (request) => (agentfile = request.agentfile, ask(request)),
    runWorkflow: () => processRunner()({ agentfile }, {}),
  };
}
catches("projection-egress-enforced", "leaves the network open to tools", unconfinedTools, /reached a host/);
catches("workflow-egress-enforced", "leaves the network open to tasks", unconfinedTasks(), /reached a host/);
spares("projection-mount-enforced", "does not claim to be a runner", {
  ...unconfinedTools,
  describe: () => ({ status: "ok", profiles: [PROFILES.projection] }),
}, "not-offered");
spares("runner-mount-enforced", "leaves a read-only mount empty", {
  run: (request) => ask({ ...request, mounts: request.mounts.slice(0, 1) }),
}, "not-verified");
