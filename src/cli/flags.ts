import { LIMITS } from "../io/limits.ts";
import type { Flag } from "./command.ts";

export const HTTP: Flag[] = [
  {
    name: "header",
    short: "H",
    value: '"Name: value"',
    repeatable: true,
    help: "Send this header, only to the origin that you name",
  },
  { name: "timeout", value: "SECONDS", help: `Deadline for each whole request (default: ${LIMITS.timeoutSeconds})` },
];

export const CHECKING: Flag[] = [
  { name: "format", value: "FORMAT", choices: ["text", "json"], help: "How to report (default: text)" },
  ...HTTP,
];

export const LIST_FORMAT: Flag = {
  name: "format",
  value: "FORMAT",
  choices: ["text", "json"],
  help: "How to print it (default: text)",
};
