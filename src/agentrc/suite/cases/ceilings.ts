import type { Draw } from "../harness/draw.ts";
import { type Access, declaring, invoking, onPath, reaching, resolving } from "./cedar_agent.ts";
import { onTool, PERMIT_ALL, policy } from "./fixtures.ts";

/** Something that a parent limits, with a child that narrows it and children that widen it. */
export interface Ceiling {
  name: string;
  parent: string[];
  /** Absent where no child has to be refused, so that there is no refusal to explain. */
  narrower?: string[];
  wider: Widening[];
}

interface Widening {
  /** Completes "a child that". */
  what: string;
  lines: string[];
  /** A request that only the widening would allow. */
  gain?: Access;
  /** The spec does not say that this one fails the build, so it is enough to deny the gain. */
  mayBuild?: boolean;
}

function permitting(...accesses: Access[]): string {
  return policy(
    ...accesses.map(({ action, resource: { type, id } }) =>
      `permit(principal, action == AgentRC::Action::"${action}", resource == ${type}::"${id}");`
    ),
  );
}

// What a ceiling is, is not defined. So a child that must not build goes past its parent's declarations and its permits.
// A read-only path is a restriction whatever the parent permits, so no child may write there.

function network(draw: Draw): Ceiling {
  const [kept, dropped] = [`${draw.word()}.example`, `${draw.word()}.example`];
  const added = `${kept}.${draw.word()}.example`;
  const agent = (...hosts: string[]): string[] => [
    ...hosts.map((host) => `URL https://${host}`),
    permitting(...hosts.map(reaching)),
  ];
  return {
    name: "network",
    parent: agent(kept, dropped),
    narrower: agent(kept),
    wider: [{ what: "adds a host to its parent's", lines: agent(kept, added), gain: reaching(added) }],
  };
}

function filesystem(draw: Draw): Ceiling {
  const [writable, readOnly] = [`/${draw.word()}`, `/${draw.word()}`];
  const added = writable + draw.word();
  const reading = (path: string): Access => onPath("filesystem.read", path);
  const writing = (path: string): Access => onPath("filesystem.write", path);
  const agent = (rw: string[], ro: string[]): string[] => [
    ...rw.map((path) => `MOUNT ${path} rw`),
    ...ro.map((path) => `MOUNT ${path} ro`),
    permitting(...[...rw, ...ro].map(reading), ...rw.map(writing)),
  ];
  return {
    name: "mounts",
    parent: agent([writable], [readOnly]),
    narrower: agent([], [writable, readOnly]),
    wider: [
      { what: "adds a mount to its parent's", lines: agent([writable], [readOnly, added]), gain: reading(added) },
      { what: "makes a read-only mount writable", lines: agent([writable, readOnly], []), gain: writing(readOnly) },
    ],
  };
}

function nestedMounts(draw: Draw): Ceiling {
  const outer = `/${draw.word()}`;
  const inner = `${outer}/${draw.word()}`;
  const both = [`MOUNT ${outer} rw`, `MOUNT ${inner} ro`, policy(PERMIT_ALL)];
  return {
    name: "nested mounts",
    parent: both,
    narrower: both,
    wider: [{
      what: "leaves out a read-only mount inside a writable one",
      lines: [`MOUNT ${outer} rw`, policy(PERMIT_ALL)],
      gain: onPath("filesystem.write", inner),
      mayBuild: true,
    }],
  };
}

function binds(draw: Draw): Ceiling {
  const path = `/${draw.word()}`;
  return {
    name: "BIND",
    parent: [`BIND . ${path} ro`, policy(PERMIT_ALL)],
    wider: [{
      what: "writes where its parent has a read-only BIND",
      lines: [policy(PERMIT_ALL)],
      gain: onPath("filesystem.write", path),
      mayBuild: true,
    }],
  };
}

function tools(draw: Draw): Ceiling {
  const [kept, dropped, added] = [draw.word(), draw.word(), draw.word()];
  const agent = (...names: string[]): string[] => [
    ...declaring(...names),
    permitting(...names.map((name) => invoking(name))),
  ];
  return {
    name: "tools",
    parent: agent(kept, dropped),
    narrower: agent(kept),
    wider: [{ what: "adds a tool to its parent's", lines: agent(kept, added), gain: invoking(added), mayBuild: true }],
  };
}

function credentials(draw: Draw): Ceiling {
  const [kept, dropped, added] = [draw.word(), draw.word(), draw.word()];
  const [first, domain] = [`${draw.word()}.example`, `${draw.word()}.example`];
  // It ends like the pattern, and it is the host of the parent's other credential.
  const foreign = draw.word() + domain;
  const line = (name: string, hosts: string[]): string =>
    `CRED ${name} env:${name.toUpperCase()} ${hosts.map((host) => `host:${host}`).join(" ")}`;
  const agent = (names: string[], hosts: string[]): string[] => [
    ...names.map((name) => line(name, hosts)),
    permitting(...names.map(resolving)),
  ];
  return {
    name: "credentials",
    parent: [line(dropped, [foreign]), ...agent([kept], [first, `*.${domain}`])],
    narrower: agent([kept], [first]),
    wider: [
      { what: "adds a credential to its parent's", lines: agent([kept, added], [first]), gain: resolving(added) },
      { what: "sends its parent's credential to another host", lines: agent([kept], [first, foreign]) },
    ],
  };
}

/** These are set by one line, beside a tool that is permitted. */
function oneLineCeilings(draw: Draw): Ceiling[] {
  const [tool, other, limit] = [draw.word(), draw.word(), draw.integer(3, 9)];
  const agent = (line: string): string[] => [...declaring(tool, other), line, policy(onTool("permit", tool))];
  const rate = (amount: string): string[] => agent(`RATELIMIT ${tool} ${amount}`);
  return [{
    name: "audit",
    parent: agent("AUDIT basic"),
    narrower: agent("AUDIT all"),
    wider: [{ what: "switches its parent's audit off", lines: agent("AUDIT off") }],
  }, {
    name: "rate limit",
    parent: rate(`${limit}/hour`),
    narrower: rate(`${limit - 1}/hour`),
    wider: [
      // As text, this number would sort before the parent's.
      { what: "raises its parent's rate limit", lines: rate(`${draw.integer(10, 29)}/hour`) },
      { what: "loosens its parent's rate limit by its unit", lines: rate(`${limit - 1}/min`) },
    ],
  }, {
    name: "DENY",
    parent: agent(`DENY invoke utcp:${other}`),
    narrower: agent(`ALLOW invoke utcp:${tool}`),
    wider: [{
      what: "allows what its parent's DENY line names",
      lines: agent(`ALLOW invoke utcp:${other}`),
      gain: invoking(other),
      mayBuild: true,
    }],
  }];
}

export function ceilings(draw: Draw): Ceiling[] {
  return [
    network(draw),
    filesystem(draw),
    credentials(draw),
    nestedMounts(draw),
    binds(draw),
    tools(draw),
    ...oneLineCeilings(draw),
  ];
}
