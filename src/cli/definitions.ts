import { LIMITS } from "../io/limits.ts";
import type { Command, Flag } from "./command.ts";

const CHECKING: Flag[] = [
  { name: "format", value: "FORMAT", choices: ["text", "json"], help: "How to report (default: text)" },
  {
    name: "header",
    short: "H",
    value: '"Name: value"',
    repeatable: true,
    help: "Send this header, only to the origin that you name",
  },
  { name: "timeout", value: "SECONDS", help: `Deadline for each whole request (default: ${LIMITS.timeoutSeconds})` },
];

export const COMMANDS: Command[] = [
  {
    name: "manifest",
    operands: "<file|url|->...",
    summary: "Check ard.json manifests",
    flags: CHECKING,
    examples: ["manifest ard.json", "manifest https://example.com/.well-known/ard.json --format json"],
    load: () => import("./commands/manifest.ts"),
  },
  {
    name: "publisher",
    operands: "<domain|origin>...",
    summary: "Check that a site's manifest can be discovered, and is valid",
    flags: CHECKING,
    examples: ["publisher example.com", "publisher http://localhost:8080"],
    load: () => import("./commands/publisher.ts"),
  },
  {
    name: "registry",
    operands: "<base-url>...",
    summary: "Check a registry's search, list and explore routes",
    flags: CHECKING,
    examples: [
      "registry http://127.0.0.1:9010",
      'registry https://example.com/api --header "Authorization: Bearer $TOKEN"',
    ],
    load: () => import("./commands/registry.ts"),
  },
  {
    name: "serve-mock",
    operands: "",
    summary: "Serve a mock registry to develop against",
    details: "The first line on stdout is the base URL. Routes answer at the root and under /api. Ctrl-C stops it.",
    flags: [
      { name: "port", value: "PORT", help: "Port to listen on; 0 picks a free one (default: 9010)" },
      { name: "host", value: "ADDRESS", help: "Address to listen on (default: 127.0.0.1)" },
    ],
    examples: ["serve-mock", "serve-mock --port 0"],
    load: () => import("./commands/serve_mock.ts"),
  },
  {
    name: "demo",
    operands: "",
    summary: "Watch each kind of check run, with no network and no files",
    flags: [],
    examples: ["demo"],
    load: () => import("./commands/demo.ts"),
  },
];
