import { lossyText } from "../../../io/streams.ts";
import { TextDocument } from "../../../document/document.ts";
import type { Directive } from "../agentfile/parse.ts";
import { findIdleForbids, type IdleForbid } from "../policy/idle_forbids/find.ts";
import type { Generation } from "./agent.ts";
import { Refusal } from "./refusal.ts";

export interface IdleForbidInWords {
  kind: IdleForbid["kind"];
  /** Where it is, what is wrong, and what to type. */
  text: string;
}

/** Unlike lint, this sees what the generation inherits: `directives` are its effective ones. */
export async function idleForbidsOf(
  { source, policy }: Generation,
  directives: readonly Directive[],
): Promise<IdleForbidInWords[]> {
  const idle = await findIdleForbids(policy, directives);
  const [agentfile, policyFile] = [source.agentfile, source.policyFile].map((file) =>
    file && idle.length > 0 ? new TextDocument(file.name, lossyText(file.bytes)) : undefined
  );
  return idle.map(({ kind, message, fix, offset, isInFile }) => {
    const document = (isInFile ? policyFile : agentfile)!;
    return { kind, text: `${document.name}:${document.lineOf(offset)}: ${message}; ${fix}` };
  });
}

export function refuseSlips(idle: readonly IdleForbidInWords[]): void {
  const slip = idle.find(({ kind }) => kind === "slip");
  if (slip) throw new Refusal(`forbid-never-matches: ${slip.text}`);
}

/** A runner fails closed on a boundary that it cannot enforce, and tells the operator of the doubtful ones. */
export function admitIdleForbids(idle: readonly IdleForbidInWords[]): string[] {
  const unenforceable = idle.find(({ kind }) => kind === "unenforceable");
  if (unenforceable) throw new Refusal(`unsupported-boundary: ${unenforceable.text}`);
  return idle.map(({ text }) => text);
}
