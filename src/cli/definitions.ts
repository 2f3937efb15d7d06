import { REVISIONS } from "../ard/model/revision.ts";
import { AGENTRC_COMMANDS } from "./agentrc_definitions.ts";
import type { Command, Flag } from "./usage/command.ts";
import { CHECKING, CONFIG, LIST_FORMAT, OFFLINE, REPORTING } from "./usage/flags.ts";

const LIVE: Flag = { name: "live", help: "Make a harmless handshake with each MCP endpoint that a card names" };

const BASE_URL: Flag = {
  name: "base-url",
  value: "URL",
  help: "The address of a site folder; what is under it is read from the folder",
};

const FIXING: Flag[] = [
  { name: "fix", help: "Repair what has one right answer, then check again" },
  { name: "diff", help: "Show what --fix would change, and write nothing" },
  { name: "suggested", help: "With --fix or --diff, also make the repairs that you should review" },
];

const ENTRIES: Flag[] = [
  { name: "follow", help: "Also fetch what entries point to: artifacts, nested catalogs and registries" },
  LIVE,
  BASE_URL,
  { name: "spec", value: "REVISION", choices: REVISIONS, help: "Judge identifiers by this revision of ARD alone" },
];

export const COMMANDS: Command[] = [
  {
    name: "check",
    operands: "[file|folder|origin]...",
    defaultOperand: ".",
    summary: "Check every manifest, site, card, skill, plugin and Agentfile",
    details:
      "With no target, it checks the current folder. Files are checked with no network unless you add --follow or --live.",
    flags: [...FIXING, ...ENTRIES, ...CHECKING],
    examples: ["check", "check ./public --base-url https://example.com", "check --fix", "check example.com"],
    load: () => import("./commands/check.ts"),
  },
  {
    name: "init",
    operands: "[site-folder]",
    summary: "Write .well-known/ard.json for the cards, skills and archives in a site folder",
    details: "Run again, it only adds what is new. With --update it also follows what has changed, moved or gone.",
    flags: [
      {
        name: "base-url",
        value: "URL",
        help: "The address at which the folder will be served; init saves it as baseUrl",
      },
      {
        name: "update",
        help: "Bring the manifest and any skill index in line with the folder, keeping what you wrote",
      },
      { name: "check", help: "Write nothing; show what --update would do, and exit with 1 if there is anything" },
      {
        name: "skills-index",
        help: "Also write .well-known/agent-skills/index.json, and pack skills that have several files",
      },
      CONFIG,
    ],
    examples: ["init ./public --base-url https://example.com", "init ./public --update", "init ./public --check"],
    load: () => import("./commands/init.ts"),
  },
  {
    name: "manifest",
    operands: "<file|folder|url|->...",
    summary: "Check ard.json manifests",
    details:
      "In a folder, every ard.json and ai-catalog.json is checked, unless git ignores it or ard-check.json excludes it.",
    flags: [
      ...FIXING,
      ...ENTRIES,
      ...CHECKING,
    ],
    examples: [
      "manifest ard.json",
      "manifest . --fix",
      "manifest https://example.com/.well-known/ard.json --format json",
    ],
    load: () => import("./commands/manifest.ts"),
  },
  {
    name: "publisher",
    operands: "<domain|origin|site-folder>...",
    summary: "Check that a site's manifest can be discovered, and is valid",
    details:
      "A bare domain means HTTPS. A folder is checked as a built site, with no network unless you add --follow or --live.",
    flags: [...ENTRIES, ...CHECKING],
    examples: ["publisher example.com", "publisher ./public", "publisher http://localhost:8080"],
    load: () => import("./commands/publisher.ts"),
  },
  {
    name: "artifact",
    operands: "<file|folder|url|->...",
    summary: "Check A2A agent cards, MCP server cards, skills, skill indexes and plugins",
    details: "A file's kind is recognised from its content. In a folder, every file of a known kind is checked.",
    flags: [
      ...FIXING,
      { name: "type", value: "MEDIA-TYPE", help: "Check it as this type" },
      { name: "follow", help: "Also fetch what it points to: signing keys, and the skills of an index" },
      LIVE,
      BASE_URL,
      ...CHECKING,
    ],
    examples: ["artifact agent-card.json", "artifact ./public", "artifact https://example.com/mcp/server-card --live"],
    load: () => import("./commands/artifact.ts"),
  },
  {
    name: "registry",
    operands: "<base-url>...",
    summary: "Check a registry's search, list and explore routes",
    details: "It learns what the registry holds, then checks that its replies agree. Without --ingest, it only reads.",
    flags: [
      {
        name: "query",
        value: "TEXT",
        repeatable: true,
        help: "Also search for this text, which you know finds entries",
      },
      {
        name: "expect",
        value: "MANIFEST",
        help: "Check that it holds and finds the entries of this file, URL or site",
      },
      {
        name: "ingest",
        value: "COMMAND",
        help: "Test its crawler, with a shell command that makes it crawl the test site at {site}",
      },
      { name: "max-requests", value: "NUMBER", help: "Send at most this many requests (default: 200)" },
      { name: "rate", value: "PER-SECOND", help: "Send at most this many requests a second" },
      ...CHECKING,
    ],
    examples: [
      "registry http://127.0.0.1:9010",
      'registry https://example.com/api --header "Authorization: Bearer env:TOKEN"',
    ],
    load: () => import("./commands/registry.ts"),
  },
  {
    name: "consumer",
    operands: "",
    summary: "Test a program that reads sites or calls registries",
    details:
      "The program is run against mocks on loopback, and prints the identifiers that it finds. --timeout bounds each run.",
    flags: [
      {
        name: "impl",
        value: "COMMAND",
        help: "A shell command in which {site} or {registry} stands for a mock's address",
      },
      { name: "spec", value: "REVISION", choices: REVISIONS, help: "Judge by this revision of ARD alone" },
      { name: "concurrency", value: "NUMBER", help: "How many copies of the program to run at once (default: 3)" },
      // The program sends the requests, so there are none of ours to add to, record or replay.
      ...REPORTING.filter(({ name }) => !["header", "record", "replay"].includes(name)),
    ],
    examples: ['consumer --impl "node consumer.mjs {site}"', 'consumer --impl "node client.mjs {registry}"'],
    load: () => import("./commands/consumer.ts"),
  },
  {
    name: "serve-mock",
    operands: "",
    summary: "Serve a mock registry and publisher to test clients against",
    details: "The first line on stdout is the base URL. Routes answer at the root and under /api. Ctrl-C stops it.",
    flags: [
      { name: "port", value: "PORT", help: "Port to listen on; 0 picks a free one (default: 9010)" },
      { name: "host", value: "ADDRESS", help: "Address to listen on (default: 127.0.0.1)" },
      { name: "manifest", value: "FILE", repeatable: true, help: "Serve these entries instead of the examples" },
      { name: "upstream", value: "URL", repeatable: true, help: "Add the search results of this registry" },
      { name: "token", value: "TOKEN", help: "Require this bearer token on the API routes" },
      {
        name: "fault",
        value: "NAME[=VALUE]",
        repeatable: true,
        help: "Misbehave in this way; docs/registries.md lists the faults",
      },
      OFFLINE,
    ],
    examples: ["serve-mock", "serve-mock --port 0 --manifest ard.json", "serve-mock --fault ignore-filter"],
    load: () => import("./commands/serve_mock.ts"),
  },
  {
    name: "demo",
    operands: "",
    summary: "Watch each kind of check run, with no network and no files",
    flags: [OFFLINE],
    examples: ["demo"],
    load: () => import("./commands/demo.ts"),
  },
  {
    name: "rules",
    operands: "",
    summary: "List every rule with its severity and profile",
    flags: [LIST_FORMAT],
    examples: ["rules", "rules --format json"],
    load: () => import("./commands/rules.ts"),
  },
  {
    name: "explain",
    operands: "<rule>",
    summary: "Say why a rule exists, with a bad and a good example",
    flags: [],
    examples: ["explain identifier-urn"],
    load: () => import("./commands/explain.ts"),
  },
  {
    name: "schema",
    operands: "[name]",
    summary: "Print a JSON Schema that works on its own, or list their names",
    flags: [],
    examples: ["schema manifest > ard.schema.json", "schema"],
    load: () => import("./commands/schema.ts"),
  },
  {
    name: "completions",
    operands: "<shell>",
    choices: ["bash", "zsh", "fish"],
    summary: "Print the completion script for bash, zsh or fish",
    flags: [],
    examples: ["completions bash > ~/.local/share/bash-completion/completions/ard-check"],
    load: () => import("./commands/completions.ts"),
  },
  ...AGENTRC_COMMANDS,
];
