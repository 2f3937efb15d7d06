import { Baseline, BASELINE_FORMAT, type KnownFinding } from "../../engine/baseline.ts";
import type { Input } from "../../engine/result.ts";
import type { Gate } from "../../engine/verdict.ts";
import { statIfThere } from "../../io/files.ts";
import { type Invocation, UsageError } from "../command.ts";

export async function gateOf(invocation: Invocation): Promise<Gate & { input?: Input }> {
  const gate = { strict: invocation.has("strict"), ignored: await ignoredRules(invocation) };
  const path = invocation.one("baseline");
  const isUpdated = invocation.has("update-baseline");
  if (path === undefined) {
    if (isUpdated) throw new UsageError("--update-baseline needs --baseline FILE.");
    return gate;
  }
  // An empty file is what `touch` or `mktemp` leaves.
  if (isUpdated && !statIfThere(path)?.size) return { ...gate, baseline: new Baseline([]) };
  if (!statIfThere(path)) throw new UsageError(`--baseline: ${path} does not exist; --update-baseline makes it.`);
  const { readStored } = await import("../stored_files.ts");
  const { value, input } = await readStored<{ findings: KnownFinding[] }>("baseline", "baseline", path);
  return { ...gate, baseline: new Baseline(value.findings), input };
}

async function ignoredRules(invocation: Invocation): Promise<Set<string> | undefined> {
  if (!invocation.has("ignore")) return undefined;
  const { ruleNamed } = await import("../all_rules.ts");
  const rules = invocation.all("ignore").flatMap((ids) => ids.split(",")).map((id) => ruleNamed(id.trim()));
  const unignorable = rules.find(({ precondition }) => precondition);
  if (unignorable) {
    throw new UsageError(`${unignorable.id} cannot be ignored: it means that the target was not checked.`);
  }
  return new Set(rules.map(({ id }) => id));
}

/** One finding a line, so that a review shows what was accepted. */
export function baselineText({ entries }: Baseline): string {
  const lines = entries.map((entry) => `\n    ${JSON.stringify(entry)}`);
  return `{\n  "formatVersion": ${BASELINE_FORMAT},\n  "findings": [${lines.join(",")}\n  ]\n}\n`;
}
