import type { Severity } from "../../engine/rule.ts";
import { RUN_RULES } from "../../engine/run_rules.ts";
import { folderOf, inFolder, statIfThere } from "../../io/files.ts";
import type { Invocation } from "../usage/command.ts";
import { rulesNamedBy } from "../options/named_rules.ts";
import { readConfig } from "./read.ts";
import type { Settings } from "./settings.ts";

/** The invocation as if the file's settings had been typed, wherever the command has that flag and it was not given. */
export async function withConfig(invocation: Invocation, path: string): Promise<Invocation> {
  const { settings, input } = await readConfig(path);
  const { baseline, baseUrl, spec, strict, exclude = [] } = settings;
  const { off, severities, changes } = await ruleSettings(invocation, settings);
  const flags = new Map<string, string[]>();
  function offer(flag: string, value: string, change: string): void {
    if (invocation.has(flag) || !invocation.command.flags.some(({ name }) => name === flag)) return;
    flags.set(flag, [value]);
    changes.push(change);
  }

  if (off.length > 0) flags.set("ignore", [...invocation.all("ignore"), ...off]);
  if (baseline) offer("baseline", besideConfig(path, baseline), `the baseline is ${besideConfig(path, baseline)}`);
  if (baseUrl && mayReadSiteFolder(invocation)) offer("base-url", baseUrl, `the base URL is ${baseUrl}`);
  if (spec) offer("spec", spec, `the revision is ${spec}`);
  if (strict) offer("strict", "", "the run is strict");
  return invocation.configured(flags, { input, flags: new Set(flags.keys()), severities, baseUrl, exclude, changes });
}

/** The settings of the rules that this command checks, but for those that --ignore or --only overrules. */
async function ruleSettings(
  invocation: Invocation,
  { rules }: Settings,
): Promise<{ off: string[]; severities: Map<string, Severity>; changes: string[] }> {
  const result = { off: [] as string[], severities: new Map<string, Severity>(), changes: [] as string[] };
  if (!rules) return result;
  const { RULES_BY_COMMAND, ruleNamed } = await import("../options/all_rules.ts");
  const ofCommand = RULES_BY_COMMAND[invocation.command.name];
  if (!ofCommand) return result;
  const [ignored, only] = [await rulesNamedBy("ignore", invocation), await rulesNamedBy("only", invocation)];
  for (const [id, level] of Object.entries(rules)) {
    const rule = ruleNamed(id);
    if (level === rule.severity || ignored?.has(rule) || (level === "off" && only?.has(rule))) continue;
    if (level === "off") result.off.push(id);
    else result.severities.set(id, level);
    if (ofCommand.includes(rule) || RUN_RULES.includes(rule)) {
      result.changes.push(`${id} is ${level} (by default ${rule.severity})`);
    }
  }
  return result;
}

function besideConfig(config: string, path: string): string {
  if (/^([/\\]|[a-z]:[/\\])/i.test(path)) return path;
  return inFolder(folderOf(config).replace(/^\.\/$/, "."), path.replaceAll("\\", "/"));
}

/** A base URL says where local files will be served, so it says nothing about a live site. */
function mayReadSiteFolder(invocation: Invocation): boolean {
  return invocation.command.name === "init" || invocation.has("targets") || invocation.operands.some(statIfThere);
}
