import type { Input, Observations, Run, TargetResult } from "../../engine/result.ts";
import { narrowed } from "../../engine/narrowing.ts";
import type { Rule } from "../../engine/rule.ts";
import { withNotesRaised } from "../../engine/severities.ts";
import { judge } from "../../engine/verdict.ts";
import type { BaselineFile } from "../baseline/baseline_file.ts";
import { type Invocation, UsageError } from "../usage/command.ts";
import { exclusionsInWords, withSkipsExplained } from "../input/folder_walk.ts";
import { onlyRules, rulesNamedBy } from "../options/named_rules.ts";

/** Judges a run's targets as --strict, --ignore, --baseline, --update-baseline and the configuration ask. */
export class RunGate {
  private constructor(
    private readonly invocation: Invocation,
    readonly strict: boolean,
    private readonly isUpdated: boolean,
    private readonly ignored?: ReadonlySet<string>,
    private readonly file?: BaselineFile,
    readonly only?: ReadonlySet<Rule>,
  ) {}

  static async of(invocation: Invocation, targets: readonly string[]): Promise<RunGate> {
    const ignored = await ignoredRules(invocation);
    const isUpdated = invocation.has("update-baseline");
    if (isUpdated && !invocation.has("baseline")) throw new UsageError("--update-baseline needs --baseline FILE.");
    const file = invocation.has("baseline")
      ? await (await import("../baseline/baseline_file.ts")).BaselineFile.open(invocation, targets)
      : undefined;
    return new RunGate(invocation, invocation.has("strict"), isUpdated, ignored, file, await onlyRules(invocation));
  }

  get config(): Run["config"] {
    const { config } = this.invocation;
    return config && { name: config.input.name, changes: [...config.changes, ...exclusionsInWords(this.invocation)] };
  }

  get inputs(): (Input | undefined)[] {
    return [this.invocation.config?.input, this.file?.input];
  }

  /** What is stale about the baseline as a whole is reported with the first target. */
  judge(seen: Observations, isFirst: boolean): TargetResult {
    const { invocation, strict, ignored, file, isUpdated, only } = this;
    const severities = invocation.config?.severities;
    const explained = withSkipsExplained(seen, invocation);
    const observations = withNotesRaised(only ? narrowed(explained, only) : explained, severities);
    if (isUpdated) file!.accept(observations, ignored);
    const alsoStale = isFirst && !isUpdated ? file?.deletedFileFindings : undefined;
    return judge(observations, { strict, ignored, severities, baseline: file?.baseline, alsoStale });
  }

  async saveBaseline(): Promise<void> {
    if (this.isUpdated) await this.file!.save();
  }
}

async function ignoredRules(invocation: Invocation): Promise<Set<string> | undefined> {
  const named = await rulesNamedBy("ignore", invocation);
  if (!named) return undefined;
  const rules = [...named];
  const unignorable = rules.find(({ precondition }) => precondition);
  if (unignorable) {
    throw new UsageError(`${unignorable.id} cannot be ignored: it means that the target was not checked.`);
  }
  return new Set(rules.map(({ id }) => id));
}
