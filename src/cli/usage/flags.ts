import { LIMITS } from "../../limits.ts";
import { FORMATS } from "../../report/formats.ts";
import type { Flag } from "./command.ts";

export const CONCURRENCY = { inAll: 96, perHost: 16, mostAsked: 256 };

export const OFFLINE: Flag = {
  name: "offline",
  help: "Treat any use of the network as an error; servers that this command starts are allowed",
};

export const CONFIG: Flag = {
  name: "config",
  value: "FILE",
  help: "Take settings from this file, and not from the nearest ard-check.json",
};

export const HTTP: Flag[] = [
  {
    name: "header",
    short: "H",
    value: '"Name: value"',
    repeatable: true,
    help: "Send this header, only to the origin that you name. Its last word may be env:VARIABLE or @FILE",
  },
  { name: "timeout", value: "SECONDS", help: `Deadline for each whole request (default: ${LIMITS.timeoutSeconds})` },
  OFFLINE,
];

export const REPORTING: Flag[] = [
  {
    name: "format",
    value: "FORMAT[=FILE]",
    repeatable: true,
    choices: Object.keys(FORMATS),
    help: "Report in this format, to FILE if you give one",
  },
  {
    name: "output",
    short: "o",
    value: "FILE",
    help: "Write the report to this file, in the format that its name implies",
  },
  { name: "quiet", short: "q", help: "Print only what fails" },
  { name: "verbose", short: "v", help: "Also list the checks that passed" },
  CONFIG,
  { name: "strict", help: "Also fail on warnings, and on profiles that were not verified" },
  { name: "ignore", value: "RULE", repeatable: true, help: "Do not fail on this rule" },
  { name: "only", value: "RULE", repeatable: true, help: "Check only this rule, and send only what it needs" },
  { name: "baseline", value: "FILE", help: "Do not fail on the findings in this file" },
  { name: "update-baseline", help: "Save this run's findings in the baseline, so that only new ones fail" },
  ...HTTP,
  { name: "record", value: "FILE", help: "Save every request and reply in this HAR file, with credentials masked" },
  { name: "replay", value: "FILE", help: "Take every reply from this recording, and none from the network" },
];

export const CHECKING: Flag[] = [
  ...REPORTING,
  { name: "targets", value: "FILE", help: "Also check the targets in this list or table; - is standard input" },
  {
    name: "concurrency",
    value: "NUMBER",
    help: `How many remote targets to check at once (default: ${CONCURRENCY.inAll}, ${CONCURRENCY.perHost} per host)`,
  },
];

export const LIST_FORMAT: Flag = {
  name: "format",
  value: "FORMAT",
  choices: ["text", "json"],
  help: "How to print it",
};
