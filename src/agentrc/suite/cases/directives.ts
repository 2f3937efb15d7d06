import type { Draw } from "../harness/draw.ts";

export function idleAgent(draw: Draw): string[] {
  return [`AGENT ${draw.word()}`, "CMD /bin/true"];
}

/** Every core directive but the POLICY block. Those that may be repeated are, with others in between. */
export function coreDirectives(draw: Draw): string[] {
  const host = `${draw.word()}.example.com`;
  const tool = (): string => `TOOL utcp:${draw.word()}`;
  const others = [
    `MOUNT /${draw.word()} ${draw.oneOf(["ro", "rw"])}`,
    `CRED ${draw.word()} env:${draw.word().toUpperCase()} host:${host}`,
    `URL https://${host}`,
    `AUDIT ${draw.oneOf(["basic", "all"])}`,
  ];
  return ["FROM scratch", ...idleAgent(draw), tool(), ...draw.shuffled(others), tool()];
}

/** The 23 directives that an implementation need not support. */
export function optionalDirectives(draw: Draw): string[] {
  return draw.shuffled([
    `TOOLSET strands:${draw.word()}`,
    `FUNCTION ${draw.word()}`,
    `SKILL ${draw.word()}`,
    `SERVER ${draw.word()} https://${draw.word()}.example.com`,
    `MCP ${draw.word()}`,
    `MEMORY ${draw.word()} ./${draw.word()}.json schema:Notes mode:rw`,
    `SOP ./${draw.word()}.md`,
    `ALLOW invoke utcp:${draw.word()}`,
    `DENY invoke utcp:${draw.word()}`,
    `RATELIMIT ${draw.word()} ${draw.integer(1, 99)}/hour`,
    `TIMEOUT ${draw.integer(1, 99)}`,
    `LIMIT tool_calls ${draw.integer(1, 99)}`,
    `BIND ./${draw.word()} /${draw.word()} copy`,
    "PLUGIN filesystem",
    "ISOLATION container",
    `IMAGE example.com/${draw.word()}:1`,
    `SLICE cpu=${draw.integer(1, 4)} mem=2048`,
    "BROKER local",
    `BACKEND ssh://${draw.word()}.example.com`,
    "TRACE on",
    `HEALTHCHECK --interval=30s --timeout=5s CMD utcp:${draw.word()}`,
    "SHELL strands",
    "OPTIMIZER textgrad",
  ]);
}

/** A made-up keyword, one that only starts like a real one, and a real one in lower case. */
export function unknownDirectives(draw: Draw): string[] {
  return [
    `${draw.word().toUpperCase()} ${draw.word()}`,
    `TOOL${draw.word(4).toUpperCase()} utcp:${draw.word()}`,
    `tool utcp:${draw.word()}`,
  ];
}

/** Lines that a parser may handle apart from other unknown ones: a Dockerfile's, and one with an invisible character. */
export function unusualUnknownDirectives(draw: Draw): string[] {
  return [`COPY ./${draw.word()} /${draw.word()}`, `${draw.word().toUpperCase()}\u200B ${draw.word()}`];
}
