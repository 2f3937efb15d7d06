import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Entry } from "../../src/ard/mock/entry.ts";
import { mockHandler } from "../../src/ard/mock/mock.ts";
import { listen, type RunningServer } from "../../src/io/http/server.ts";
import {
  agentfileText,
  faultyEntries,
  manifestText,
  validEntries,
  withOldPrefix,
  wordSource,
  written,
} from "./inputs.ts";
import { SCRATCH, type Subject } from "./measure.ts";

/** Its `command` holds only the arguments. `server` is closed once it has been timed. */
export type Job = Subject & { server?: RunningServer };

type Run = (...args: string[]) => Promise<unknown>;

export interface Work {
  name: string;
  unit: string;
  /** Small, large, and ten times that. */
  sizes: number[];
  /** Writes the input. `run` calls ard-check, for input that it has to make itself. */
  at(size: number, run: Run): Job | Promise<Job>;
}

const ENTRIES = { unit: "entries", sizes: [5, 2000, 20_000] };
const SKILLS = { unit: "skills", sizes: [5, 200, 2000] };
const BASE_URL = ["--base-url", "https://example.com"];

const remove = (name: string): void => rmSync(join(SCRATCH, name), { recursive: true, force: true });
const faultyManifest = (size: number): string => written(`faulty-${size}.json`, manifestText(faultyEntries(size)));
const repairableText = (size: number): string => manifestText(validEntries(size).map(withOldPrefix));
const baselineCheck = (
  size: number,
): string[] => ["manifest", faultyManifest(size), "--baseline", `known-${size}.json`];

/** `ending` closes each description, unquoted. Returns `site`. */
function writeSkills(site: string, size: number, ending = "Use when asked."): string {
  const words = wordSource(size);
  for (let index = 0; index < size; index++) {
    const text = `---\nname: skill-${index}\ndescription: ${words(16)}. ${ending}\n---\n\n${words(200)}\n`;
    written(`${site}/skills/skill-${index}/SKILL.md`, text);
  }
  return site;
}

/** Every second skill has a further file, and so is packed. Returns `site`. */
async function indexedSite(site: string, size: number, run: Run): Promise<string> {
  writeSkills(site, size);
  const words = wordSource(size);
  for (let index = 0; index < size; index += 2) written(`${site}/skills/skill-${index}/notes.md`, words(200));
  await run("init", site, "--skills-index", ...BASE_URL);
  return site;
}

export const WORKS: Work[] = [
  {
    name: "`init`",
    unit: "skills",
    sizes: [5, 300, 3000],
    at(size) {
      const site = writeSkills(`site-${size}`, size);
      return { command: ["init", site, ...BASE_URL], prepare: () => remove(`${site}/.well-known`) };
    },
  },
  {
    name: "`init --update`, every skill changed",
    ...SKILLS,
    async at(size, run) {
      const site = await indexedSite(`update-${size}`, size, run);
      let edition = 0;
      return {
        command: ["init", site, "--update", ...BASE_URL],
        prepare: () => void writeSkills(site, size, `Edition ${++edition}.`),
      };
    },
  },
  {
    name: "`init --check`, nothing changed",
    ...SKILLS,
    at: async (size, run) => ({
      command: ["init", await indexedSite(`current-${size}`, size, run), "--check", ...BASE_URL],
    }),
  },
  {
    name: "`check` of a site with an index",
    ...SKILLS,
    at: async (size, run) => ({ command: ["check", await indexedSite(`check-${size}`, size, run), ...BASE_URL] }),
  },
  {
    name: "`artifact --fix`",
    ...SKILLS,
    at: (size) => ({
      command: ["artifact", `repair-${size}`, "--fix"],
      prepare: () => void writeSkills(`repair-${size}`, size, "Use when: asked."),
    }),
  },
  {
    name: "`consumer`",
    unit: "lines of log",
    sizes: [5, 500, 5000],
    at(size) {
      const lines = Array.from({ length: size }, (_, index) => `step ${index} is done\n`);
      const printed = written(`printed-${size}.txt`, lines.join(""));
      written("consumer.mjs", Deno.readTextFileSync(new URL("../../examples/consumer.mjs", import.meta.url)));
      return { command: ["consumer", "--impl", `cat ${printed}; node consumer.mjs {site}`, "--only", "consumer-link"] };
    },
  },
  {
    name: "`--fix`",
    ...ENTRIES,
    at(size) {
      const text = repairableText(size);
      return { command: ["manifest", "fix.json", "--fix"], prepare: () => void written("fix.json", text) };
    },
  },
  {
    name: "`--diff`",
    ...ENTRIES,
    at: (size) => ({
      command: ["manifest", written(`diff-${size}.json`, repairableText(size)), "--diff"],
      exitCode: 1,
    }),
  },
  ...["csv", "html"].map((format): Work => ({
    name: `\`--format ${format}\``,
    ...ENTRIES,
    at: (size) => ({ command: ["manifest", faultyManifest(size), "--format", format], exitCode: 1 }),
  })),
  {
    name: "Writing a baseline",
    ...ENTRIES,
    at: (size) => ({
      command: [...baselineCheck(size), "--update-baseline"],
      prepare: () => remove(`known-${size}.json`),
    }),
  },
  {
    name: "Matching a baseline",
    ...ENTRIES,
    async at(size, run) {
      const command = baselineCheck(size);
      await run(...command, "--update-baseline");
      return { command };
    },
  },
  {
    name: "`registry --expect`",
    unit: "entries",
    sizes: [5, 1000, 10_000],
    async at(size) {
      const entries = validEntries(size) as Entry[];
      const server = await listen(mockHandler({ entries }));
      const expected = written(`expected-${size}.json`, manifestText(entries));
      return { command: ["registry", server.url, "--expect", expected], server };
    },
  },
  {
    name: "`agentrc lint`",
    unit: "tools",
    sizes: [5, 500, 5000],
    at: (size) => ({ command: ["agentrc", "lint", written(`lint-${size}/Agentfile`, agentfileText(size))] }),
  },
  {
    name: "`agentrc build`",
    unit: "files of 4 KB",
    sizes: [5, 200, 2000],
    at(size) {
      const words = wordSource(size);
      for (let index = 0; index < size; index++) written(`build-${size}/src/${index}.sh`, words(500));
      return {
        command: ["agentrc", "build", written(`build-${size}/Agentfile`, agentfileText(5)), "--output", "built.oci"],
        prepare: () => remove("built.oci"),
      };
    },
  },
  {
    name: "An agent that calls a tool",
    unit: "calls",
    sizes: [2, 20, 200],
    at(size) {
      written(`calls-${size}/Agentfile`, agentfileText(1).replace("utcp:", "local:"));
      written(
        `calls-${size}/src/0.sh`,
        `set -e\nfor n in $(seq ${size}); do /agentrc/tools/tool_0 $n </dev/null; done\n`,
      );
      Deno.chmodSync(join(SCRATCH, written(`calls-${size}/tools/tool_0`, '#!/bin/sh\necho "$1"\n')), 0o755);
      return { command: ["agentrc", "run", `calls-${size}`] };
    },
  },
  {
    name: "A workflow",
    unit: "tasks",
    sizes: [1, 10, 100],
    async at(size, run) {
      written("task/Agentfile", agentfileText(1).replace(/^TOOL[^]*/m, ""));
      written("task/src/0.sh", "echo 1\n");
      await run("agentrc", "build", "task", "--output", `task-${size}.oci`);
      const states = Object.fromEntries(Array.from({ length: size }, (_, index) => {
        const onward = index + 1 < size ? { next: `Task${index + 1}` } : { end: true };
        return [`Task${index}`, { type: "Task", agent: `task-${size}.oci`, resultPath: `$.task${index}`, ...onward }];
      }));
      const head = { apiVersion: "agentrc.workflow/v0.1", kind: "AgentWorkflow", metadata: { name: "bench" } };
      const text = JSON.stringify({ ...head, spec: { startAt: "Task0", states } }, null, 2);
      return { command: ["agentrc", "run", written(`workflow-${size}.yaml`, text)] };
    },
  },
];
