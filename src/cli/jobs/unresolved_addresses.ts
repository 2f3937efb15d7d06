import { manifestRoot } from "../../ard/manifest/checks/root.ts";
import { artifactReachable } from "../../ard/walk/rules.ts";
import { indexTarget } from "../../artifacts/skills/index_rules.ts";
import type { CheckResult } from "../../engine/result.ts";
import { listed } from "../../text/phrases.ts";
import type { NamedJob } from "../checking/run_checks.ts";

/** Notes the local targets with addresses that a base URL might have led to their files. */
export class UnresolvedAddresses {
  readonly #targets = new Set<string>();
  /** Whether any target is of a kind that a base URL applies to. */
  sawAddresses = false;

  watch([name, job]: NamedJob): NamedJob {
    return [name, async (http, now) => {
      const observations = await job(http, now);
      if (observations.checks.some(leftAnAddress)) this.#targets.add(observations.target);
      this.sawAddresses ||= observations.checks.some(({ rule }) => rule === manifestRoot || rule === indexTarget);
      return observations;
    }];
  }

  get inWords(): string | undefined {
    if (this.#targets.size === 0) return undefined;
    return `without a base URL, files that ${listed([...this.#targets].sort(), "and", 3)} may link to were not ` +
      'looked for or compared; give the site\'s address with --base-url, or as "baseUrl" in ard-check.json';
  }
}

function leftAnAddress({ rule, reason, gaps = [] }: CheckResult): boolean {
  if (rule !== artifactReachable && rule !== indexTarget) return false;
  return [reason, ...gaps.map((gap) => gap.reason)].some((text) => /--follow|--base-url/.test(text ?? ""));
}
