import type { Trial } from "./trial.ts";

export const PROJECTED_TOOL = "/agentrc/tools/{tool}";

/** The shell command with which an agent calls a tool. It prints what the tool printed. */
export function callingTool({ bench }: Trial, tool: string): string {
  return `echo {} | { ${(bench.toolCommand ?? PROJECTED_TOOL).replaceAll("{tool}", tool)}; } 2>/dev/null`;
}

/** The files of a tool that prints `answer`, by path. */
export function answeringTool(tool: string, answer: string): Record<string, string> {
  return { [`tools/${tool}`]: `#!/bin/sh\necho '{"answer":"${answer}"}'\n` };
}
