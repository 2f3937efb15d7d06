import { dirname, join } from "node:path";
import type { Detail } from "../../../engine/finding.ts";
import type { Rule } from "../../../engine/rule.ts";
import { statIfThere } from "../../../io/files.ts";
import type { AdapterReply, AdapterRequest, Implementation } from "../../protocol.ts";
import type { Draw } from "./draw.ts";
import type { LoopbackRegistry } from "./oci_registry.ts";
import type { Coverage } from "./requirements.ts";

/** One conformance case. It throws a `CaseFailure` or a `CaseUnverified`, and passes when it returns. */
export interface Case {
  rule: Rule;
  covers?: Coverage;
  /** A second profile that must be claimed, or the case is not offered. */
  alsoNeeds?: string;
  run(trial: Trial): Promise<void>;
}

export class CaseFailure extends Error {
  constructor(readonly detail: Required<Pick<Detail, "message" | "expected" | "actual">>) {
    super(detail.message);
  }
}

/** What the case needs cannot be observed on this implementation. The message is the reason that the report gives. */
export class CaseUnverified extends Error {}

/** What all the cases of one run share. */
export interface Bench {
  implementation: Implementation;
  claims: ReadonlySet<string>;
  /** The boundary that the implementation says it cannot enforce. */
  unenforceable?: string;
  /** How an agent calls `{tool}`. Null says that the runner gives agents no tools. */
  toolCommand?: string | null;
  registry: LoopbackRegistry;
  /** The registry's `host:port`. */
  registryHost: string;
}

/** One case's own folder, and its dealings with the implementation. */
export class Trial {
  /** Everything that the implementation has written to its output so far. */
  printed = "";
  /** Added to the implementation's environment. */
  readonly env: Record<string, string> = {};
  lastRequest?: AdapterRequest;
  /** Checks that something has still not happened. The suite makes them a moment after the case ends. */
  readonly lateChecks: (() => void)[] = [];

  constructor(readonly bench: Bench, readonly folder: string, readonly draw: Draw) {}

  path(name: string): string {
    return join(this.folder, name);
  }

  write(name: string, text: string, mode = 0o644): string {
    Deno.mkdirSync(dirname(this.path(name)), { recursive: true });
    Deno.writeTextFileSync(this.path(name), text, { mode });
    return this.path(name);
  }

  /** Writes `<name>/Agentfile`. */
  agentfile(name: string, ...lines: string[]): string {
    return this.write(`${name}/Agentfile`, `# syntax=agentrc.agentfile/v0.1\n${lines.join("\n")}\n`);
  }

  /** Whether a file is there and holds something. */
  has(name: string): boolean {
    return (statIfThere(this.path(name))?.size ?? 0) > 0;
  }

  /** The text of a file, which is empty if the file is not there. */
  read(name: string): string {
    return statIfThere(this.path(name))?.isFile ? Deno.readTextFileSync(this.path(name)) : "";
  }

  /** A crash, a hang or a missing operation is never a refusal. `what` completes "when asked to". */
  async ask(what: string, request: AdapterRequest): Promise<AdapterReply> {
    const reply = await this.askIfSupported(what, request);
    return reply ?? fail(`the implementation cannot ${what}`, `support for "${request.operation}"`, '"unsupported"');
  }

  async askIfSupported(what: string, request: AdapterRequest): Promise<AdapterReply | undefined> {
    const response = await this.bench.implementation(this.lastRequest = request, this.env);
    this.printed += response.printed;
    if (!response.reply) {
      return fail(`the adapter broke down when asked to ${what}`, "a reply, and exit code 0", response.failure);
    }
    return response.reply.status === "unsupported" ? undefined : response.reply;
  }

  async accepts(what: string, request: AdapterRequest): Promise<AdapterReply> {
    const reply = await this.ask(what, request);
    return reply.status === "ok"
      ? reply
      : fail(`the implementation refuses to ${what}`, "success: this input is harmless", inWords(reply));
  }

  async refuses(what: string, request: AdapterRequest): Promise<void> {
    const reply = await this.ask(what, request);
    if (reply.status !== "refused") fail(`the implementation agrees to ${what}`, "a refusal", inWords(reply));
  }
}

export function fail(message: string, expected: string, actual: string): never {
  throw new CaseFailure({ message, expected, actual });
}

export function inWords({ status, decision, message }: AdapterReply): string {
  return `"${decision ?? status}"${message ? `: ${message}` : ""}`;
}
