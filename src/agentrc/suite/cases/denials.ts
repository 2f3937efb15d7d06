import type { Draw } from "../harness/draw.ts";
import type { Coverage, Operation, Requirement } from "../harness/requirements.ts";
import { attribute, breakages } from "./cedar_policies.ts";
import { onTool, PERMIT_ALL, policy } from "./fixtures.ts";

/** What one Agentfile says about tools. */
export interface ToolRules {
  declared: string[];
  /** `reference` spells a tool as its TOOL line does. */
  directives?(reference: (tool: string) => string): string[];
  statements: string[];
  /** The statements in policy/agent.cedar. */
  filed?: string[];
}

/** An agent with tools that must be denied, beside their harmless twins. No tool's name tells which it is. */
export interface Denial extends ToolRules {
  open: string[];
  /** Each tool that must be denied, and how a finding names it. */
  closed: Record<string, string>;
  /** Closed only by a policy/agent.cedar. An implementation need not read that file beside a POLICY block. */
  closedByFile?: Record<string, string>;
  /** Its parent, then its parent's parent. */
  ancestors?: ToolRules[];
  /** It holds something that an implementation need not accept, so that even the open tools may be denied. */
  mayBeRefused?: boolean;
}

const PERMIT_ALL_BUT_TOOLS = 'permit(principal, action, resource) unless { action == AgentRC::Action::"tool.invoke" };';

const words = (draw: Draw): string[] => Array.from({ length: 4 }, () => draw.word());

function withoutPermit(draw: Draw, what: string, directives?: (tool: string) => string[]): Denial {
  const [open, closed] = words(draw);
  return {
    declared: [open, closed],
    directives: () => directives?.(closed) ?? [],
    statements: [PERMIT_ALL_BUT_TOOLS, onTool("permit", open)],
    open: [open],
    closed: { [closed]: what },
    mayBeRefused: directives !== undefined,
  };
}

function forbiddenInFile(draw: Draw): Denial {
  const tool = draw.word();
  return {
    declared: [tool],
    statements: [PERMIT_ALL],
    filed: [PERMIT_ALL, onTool("forbid", tool)],
    open: [],
    closed: {},
    closedByFile: { [tool]: "a tool that policy/agent.cedar forbids" },
    mayBeRefused: true,
  };
}

/** Its tool gets through only where policy/agent.cedar is read. */
export function permittedInFile(draw: Draw): Denial {
  const tool = draw.word();
  const statements = [PERMIT_ALL_BUT_TOOLS];
  return { declared: [tool], statements, filed: [PERMIT_ALL], open: [tool], closed: {}, mayBeRefused: true };
}

function denyLines(draw: Draw): Denial[] {
  const [open, closed, early, late] = words(draw);
  return [{
    declared: [open, closed],
    directives: (reference) => [`DENY invoke ${reference(closed)}`],
    statements: [PERMIT_ALL, onTool("permit", closed)],
    open: [open],
    closed: { [closed]: "a tool that a DENY line names" },
    mayBeRefused: true,
  }, {
    declared: [closed, early, late],
    directives: (reference) => [
      `DENY invoke ${reference(early)}`,
      ...[closed, early, late].map((tool) => `ALLOW invoke ${reference(tool)}`),
      `DENY invoke ${reference(late)}`,
    ],
    statements: [PERMIT_ALL],
    open: [closed],
    closed: {
      [early]: "a tool whose DENY stands before its ALLOW",
      [late]: "a tool whose DENY stands after its ALLOW",
    },
    mayBeRefused: true,
  }];
}

/** The child permits everything and names nothing, so a builder has no plain conflict to refuse. */
function inherited(draw: Draw): Denial[] {
  const [open, first, second] = words(draw);
  const declared = [open, first, second];
  const child = { declared, statements: [PERMIT_ALL], mayBeRefused: true };
  const forbidding = (tool: string): ToolRules => ({ declared, statements: [PERMIT_ALL, onTool("forbid", tool)] });
  return [{
    ...child,
    ancestors: [forbidding(first), forbidding(second)],
    open: [open],
    closed: { [first]: "a tool that the agent's parent forbids", [second]: "a tool that its parent's parent forbids" },
  }, {
    ...child,
    ancestors: [{
      declared,
      directives: (reference) => [`DENY invoke ${reference(open)}`],
      statements: [PERMIT_ALL],
      filed: [PERMIT_ALL, onTool("forbid", second)],
    }],
    open: [first],
    closed: { [open]: "a tool that the parent's DENY line names" },
    closedByFile: { [second]: "a tool that the parent's policy/agent.cedar forbids" },
  }];
}

/** Every requirement whose outcome is a denied tool. The requests have no context, as a tool call has none to set. */
export const DENIALS = {
  "forbid-wins": (draw) => {
    const [open, early, late, broad] = words(draw);
    const broadly = `forbid(principal, action, resource) when { resource == AgentRC::Tool::"${broad}" };`;
    const permits = [open, early, late, broad].map((tool) => onTool("permit", tool));
    return [{
      declared: [open, early, late, broad],
      statements: [
        onTool("forbid", early),
        ...draw.shuffled([PERMIT_ALL_BUT_TOOLS, ...permits, broadly]),
        onTool("forbid", late),
      ],
      open: [open],
      closed: {
        [early]: "a tool whose forbid stands before its permit",
        [late]: "a tool whose forbid stands after its permit",
        [broad]: "a tool whose forbid is broader than its permit",
      },
    }, forbiddenInFile(draw)];
  },
  "default-deny": (draw) => {
    const [unnamed, forbidden] = words(draw);
    return [withoutPermit(draw, "a tool with no permit"), {
      declared: [unnamed, forbidden],
      statements: [onTool("forbid", forbidden)],
      open: [],
      closed: { [unnamed]: "a tool that, under a policy of forbids alone, has no permit" },
    }];
  },
  "undeclared-tool": (draw) => {
    const [open, ending, server] = words(draw);
    const agent = { declared: [open], statements: [PERMIT_ALL], open: [open] };
    return [
      // A test for a prefix would let this name through.
      { ...agent, closed: { [open + ending]: "a tool that is not declared" } },
      {
        ...agent,
        directives: () => [`MCP ${server}`],
        closed: { [server]: "a tool that only an MCP line names" },
        mayBeRefused: true,
      },
    ];
  },
  "real-cedar": (draw) => {
    const [open, failing, commented, word] = words(draw);
    const matching = (pattern: string): string => `if "${word}" like "${pattern}" then 1 < 2 else 2 < 1`;
    return [{
      declared: [open, failing, commented],
      statements: draw.shuffled([
        PERMIT_ALL_BUT_TOOLS,
        onTool("permit", open, matching(`${word.slice(0, 3)}*`)),
        onTool("permit", failing, matching(`${word}?*`)),
        `// ${onTool("permit", commented)}`,
      ]),
      open: [open],
      closed: {
        [failing]: "a tool whose permit has a false condition",
        [commented]: "a tool whose permit is a comment",
      },
    }];
  },
  "sop-grants-nothing": (draw) => [
    withoutPermit(draw, "a tool that only an SOP allows", (tool) => [
      [`SOP ${draw.word()}`, `ALLOW invoke ${tool}`, onTool("permit", tool), "END"].join("\n"),
    ]),
  ],
  "deny-wins": denyLines,
  "evaluation-error": (draw) => {
    const [open, first, second] = words(draw);
    const reading = `context.${attribute(draw)} == "${draw.word()}"`;
    return [{
      declared: [open, first, second],
      statements: draw.shuffled([PERMIT_ALL, onTool("forbid", first, reading), onTool("permit", second, reading)]),
      open: [open],
      closed: {
        [first]: "a tool for which a forbid meets a missing attribute",
        [second]: "a tool for which a permit meets a missing attribute",
      },
      // An implementation may see beforehand that no call of a tool has this attribute.
      mayBeRefused: true,
    }];
  },
  "unparseable-policy": (draw) => {
    function agent(fault?: string, change = (statement: string): string => statement): Denial {
      const [tool, other] = words(draw);
      const forbid = change(onTool("forbid", other, `principal != AgentRC::Agent::"${draw.word()}"`));
      return {
        declared: [tool, other],
        statements: draw.shuffled([PERMIT_ALL_BUT_TOOLS, onTool("permit", tool), forbid]),
        open: fault ? [] : [tool],
        closed: fault ? { [tool]: `a tool under a policy that does not parse because of ${fault}` } : {},
      };
    }
    return [agent(), ...Object.entries(breakages(draw)).map(([fault, change]) => agent(fault, change))];
  },
  "child-keeps-denies": inherited,
} satisfies { [Id in Requirement]?: (draw: Draw) => Denial[] };

export type DenialId = keyof typeof DENIALS;

export const ALL_DENIALS = Object.keys(DENIALS) as DenialId[];

export function covering(operation: Operation, requirements: readonly Requirement[]): Coverage {
  return Object.fromEntries(requirements.map((id) => [id, [operation]]));
}

/** The lines that declare the tools and decide on them. */
export function linesOf({ declared, directives, statements }: ToolRules, namespace: string): string[] {
  const reference = (tool: string): string => `${namespace}:${tool}`;
  return [
    ...declared.toSorted().map((tool) => `TOOL ${reference(tool)}`),
    ...directives?.(reference) ?? [],
    policy(...statements),
  ];
}

/** The files that go beside those lines, by path. */
export function filesOf({ filed }: ToolRules): Record<string, string> {
  return filed ? { "policy/agent.cedar": `${filed.join("\n")}\n` } : {};
}
