import type { Command, Flag } from "./usage/command.ts";
import { CHECKING, HTTP, LIST_FORMAT, OFFLINE, REPORTING } from "./usage/flags.ts";

export const PASSWORD_VARIABLE = "ARD_CHECK_REGISTRY_PASSWORD";

const REGISTRY: Flag[] = [
  { name: "username", value: "NAME", help: `Log in to the OCI registry, with the password in ${PASSWORD_VARIABLE}` },
  { name: "password-stdin", help: "Read that password from standard input instead" },
  ...HTTP,
];
const AUDIT: Flag = { name: "audit", value: "FILE", help: "Append audit records here (default: standard error)" };
const LAYOUT: Flag = {
  name: "output",
  short: "o",
  value: "FOLDER[:TAG]",
  help: "The OCI image layout to write (default: <name>.oci)",
};

export const AGENTRC_COMMANDS: Command[] = [
  {
    name: "agentrc suite",
    operands: "",
    summary: "Run the agentrc conformance cases against an implementation",
    details: "Without --impl, they run against the built-in implementation. --timeout bounds each call of the adapter.",
    flags: [
      {
        name: "impl",
        value: "COMMAND",
        help: 'The shell command of your adapter; see "ard-check schema adapter-request"',
      },
      { name: "claim", value: "PROFILE", repeatable: true, help: "Fail unless this profile is passed" },
      { name: "seed", value: "N", help: "Generate the same fixtures as the run that printed this seed" },
      { name: "keep", value: "FOLDER", help: "Keep the fixtures below this folder" },
      ...REPORTING,
    ],
    examples: ["agentrc suite", 'agentrc suite --impl "node adapter.mjs" --claim runner'],
    load: () => import("./commands/agentrc/suite.ts"),
  },
  {
    name: "agentrc lint",
    operands: "<file>...",
    summary: "Check Agentfiles, and workflows in .yaml or .yml files",
    flags: CHECKING,
    examples: ["agentrc lint Agentfile", "agentrc lint Agentfile workflow.yaml --format json"],
    load: () => import("./commands/agentrc/lint.ts"),
  },
  {
    name: "agentrc authorize",
    operands: "<file>",
    summary: "Decide one request with Cedar: exit 0 to allow, 1 to deny",
    flags: [
      { name: "action", value: "ID", help: "The action to decide on, such as tool.invoke" },
      { name: "resource", value: "ENTITY", help: `What it acts on, such as 'AgentRC::Tool::"file_read"'` },
      { name: "context", value: "JSON", help: "The request's context, as an object" },
      AUDIT,
      LIST_FORMAT,
      ...REGISTRY,
    ],
    examples: [
      `agentrc authorize Agentfile --action tool.invoke --resource 'Tool::"file_read"' --context '{"path":"/notes/a"}'`,
    ],
    load: () => import("./commands/agentrc/authorize.ts"),
  },
  {
    name: "agentrc build",
    operands: "[Agentfile|folder]",
    summary: "Build a reproducible OCI package, and print its digest",
    details: "The lock file's timestamp is SOURCE_DATE_EPOCH, or else the start of 1970.",
    flags: [LAYOUT, ...REGISTRY],
    examples: ["agentrc build . --output notes.oci"],
    load: () => import("./commands/agentrc/build.ts"),
  },
  {
    name: "agentrc push",
    operands: "<layout> <reference>",
    summary: "Push a package to an OCI registry, and print its digest",
    flags: REGISTRY,
    examples: ["agentrc push notes.oci registry.example.com/team/notes:1.0 --username ci"],
    load: () => import("./commands/agentrc/push.ts"),
  },
  {
    name: "agentrc pull",
    operands: "<reference>",
    summary: "Pull a package from an OCI registry, verify it, and print its digest",
    flags: [
      LAYOUT,
      { name: "extract", value: "FOLDER", help: "Also unpack its sources into this new or empty folder" },
      ...REGISTRY,
    ],
    examples: ["agentrc pull registry.example.com/team/notes:1.0 --output notes.oci"],
    load: () => import("./commands/agentrc/pull.ts"),
  },
  {
    name: "agentrc inspect",
    operands: "<layout|reference>",
    summary: "Verify a package, and show what it holds",
    flags: [LIST_FORMAT, ...REGISTRY],
    examples: ["agentrc inspect notes.oci --format json"],
    load: () => import("./commands/agentrc/inspect.ts"),
  },
  {
    name: "agentrc run",
    operands: "[Agentfile|folder|layout|reference|workflow.yaml]",
    summary: "Run an agent or a workflow in a sandbox that enforces its policy",
    details: "It exits with 0 only if the agent ran and exited with 0, or the workflow reached its end. " +
      "A workflow reads JSON from standard input, and prints its result.",
    flags: [
      {
        name: "mount",
        value: "PATH=FOLDER",
        repeatable: true,
        help: "Give the agent this folder as its declared mount PATH",
      },
      AUDIT,
      ...REGISTRY,
    ],
    examples: [
      "agentrc run . --mount /notes=./notes --audit audit.jsonl",
      "agentrc run registry.example.com/team/notes:1.0 --username ci",
      "agentrc run workflow.yaml < input.json",
    ],
    load: () => import("./commands/agentrc/run.ts"),
  },
  {
    name: "agentrc profiles",
    operands: "",
    summary: "Print the profiles that the built-in implementation passes on this machine",
    flags: [LIST_FORMAT, OFFLINE],
    examples: ["agentrc profiles"],
    load: () => import("./commands/agentrc/profiles.ts"),
  },
  {
    name: "agentrc adapter",
    operands: "",
    summary: "Answer one request of the suite with the built-in implementation",
    flags: [],
    examples: ["agentrc adapter < request.json"],
    load: () => import("./commands/agentrc/adapter.ts"),
  },
];
