import { posix } from "node:path";
import { parseUrl } from "../../../io/http/url.ts";
import type { Keyword } from "./grammar.ts";
import type { Directive } from "./parse.ts";

/** What well-formed directives declare. */

export interface Mount {
  /** Normalised. */
  path: string;
  isWritable: boolean;
  /** From a BIND. */
  source?: string;
  isCopy?: boolean;
}

export interface Credential {
  name: string;
  source: string;
  hosts: string[];
}

export function argumentsOf(directives: readonly Directive[], ...keywords: Keyword[]): string[][] {
  return directives.filter(({ keyword }) => keywords.includes(keyword)).map((directive) => directive.arguments);
}

/** The first argument of each such directive. */
export function valuesOf(directives: readonly Directive[], ...keywords: Keyword[]): string[] {
  return argumentsOf(directives, ...keywords).map(([first]) => first);
}

export function agentName(directives: readonly Directive[]): string {
  return valuesOf(directives, "AGENT")[0] ?? "unnamed";
}

export function auditLevel(directives: readonly Directive[]): string {
  return valuesOf(directives, "AUDIT")[0] ?? "off";
}

/** With several, the shortest holds. */
export function timeoutSeconds(directives: readonly Directive[]): number {
  return valuesOf(directives, "TIMEOUT").reduce((shortest, value) => Math.min(shortest, Number(value)), Infinity);
}

export function toolReferences(directives: readonly Directive[]): string[] {
  return argumentsOf(directives, "TOOL", "ALLOW").map((args) => args.at(-1)!);
}

/** Policies name a tool without its namespace. */
export function toolId(reference: string): string {
  return reference.slice(reference.indexOf(":") + 1);
}

export function toolIds(directives: readonly Directive[]): string[] {
  return toolReferences(directives).map(toolId);
}

/** A reference may be named by its last part, such as the symbol of a function or the folder of a skill, or whole. */
export function namesOf(reference: string): string[] {
  return [...posix.basename(reference).replace(/@.*/, "").split(":"), reference];
}

/** URL limits only the host: scheme, port and path are not compared. */
export function egressHosts(directives: readonly Directive[]): string[] {
  return argumentsOf(directives, "URL", "SERVER").map((args) => parseUrl(args.at(-1)!)!.hostname.toLowerCase());
}

/** `*.example.com` stands for any name below example.com, at any depth. */
export function matchesHost(pattern: string, host: string): boolean {
  return pattern === host || (pattern.startsWith("*.") && host.endsWith(pattern.slice(1)));
}

export function normalPath(path: string): string {
  return posix.normalize(path).replace(/(?<=.)\/$/, "");
}

export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder === "/" ? "/" : `${folder}/`);
}

/** One for each path, outer ones first. Where a MOUNT and a BIND name one path, read-only wins. */
export function mountsOf(directives: readonly Directive[]): Mount[] {
  const mounts = new Map<string, Mount>();
  function add(target: string, mode: string, bind?: Pick<Mount, "source" | "isCopy">): void {
    const path = normalPath(target);
    const earlier = mounts.get(path);
    mounts.set(path, { ...earlier, ...bind, path, isWritable: mode !== "ro" && earlier?.isWritable !== false });
  }
  for (const [source, target, mode = "copy"] of argumentsOf(directives, "BIND")) {
    add(target, mode, { source, isCopy: mode === "copy" });
  }
  for (const [target, mode] of argumentsOf(directives, "MOUNT")) add(target, mode);
  return [...mounts.values()].sort((a, b) => a.path.length - b.path.length);
}

/** The innermost mount that holds a path. */
export function mountAt(mounts: readonly Mount[], path: string): Mount | undefined {
  return mounts.findLast((mount) => isWithin(path, mount.path));
}

export function credentialsOf(directives: readonly Directive[]): Credential[] {
  return argumentsOf(directives, "CRED").map(([name, source, ...options]) => {
    return {
      name,
      source,
      hosts: options.filter((each) => each.startsWith("host:")).map((each) => each.slice(5).toLowerCase()),
    };
  });
}
