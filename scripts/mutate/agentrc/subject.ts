import { join } from "node:path";
import type { Implementation, Response } from "../../../src/agentrc/protocol.ts";
import { CASES } from "../../../src/agentrc/suite/rules.ts";
import { runSuite } from "../../../src/agentrc/suite/suite.ts";
import { reachDirectly, unlessOwnServer } from "../../../src/cli/options/http_settings.ts";
import type { Rule } from "../../../src/engine/rule.ts";
import { IoFailure } from "../../../src/io/failure.ts";
import { Secrets } from "../../../src/io/secrets.ts";
import { ROOT } from "../../process.ts";
import type { Variant } from "../mutants.ts";
import type { Subject } from "../subject.ts";
import { reached, statementAround, withProbes } from "./probes.ts";
import { withCopy } from "./scratch_copy.ts";

const ENTRY = "scripts/mutate/agentrc/reference.ts";
const SEED = 1;
const PATIENCE_SECONDS = 15;

// The sandbox, the archive's writer and the registry client stay as they are: they keep a mutant inside its fixtures.
const FILES = Object.entries({
  agentfile: ["declarations", "parse", "plaintext"],
  policy: ["policy", "scope"],
  agent: ["agent", "audit", "authorize", "declared", "file_secrets", "inheritance"],
  package: ["build", "lock"],
  runner: ["admission", "call_limits", "mount_policy", "mounts", "redaction", "tool_calls"],
  workflow_run: ["agents", "task"],
  ".": ["runner_support"],
}).flatMap(([folder, names]) => names.map((name) => join("src/agentrc/reference", folder, `${name}.ts`)));

type Reference = typeof import("./reference.ts");

const original = (file: string): Variant => ({ file, source: Deno.readTextFileSync(join(ROOT, file)) });

/** As behind a real adapter, a crash or a hang is a breakdown, which fails the case. */
function guarded(implementation: Implementation): Implementation {
  return (request, env) =>
    new Promise<Response>((resolve) => {
      const breakDown = (failure: unknown): void => resolve({ printed: "", failure: String(failure) });
      const timer = setTimeout(breakDown, PATIENCE_SECONDS * 1000, "no reply");
      implementation(request, env).then(resolve, breakDown).finally(() => clearTimeout(timer));
    });
}

async function fails({ referenceImplementation, Store }: Reference, rule: Rule): Promise<boolean> {
  const transport = unlessOwnServer(() => Promise.reject(new IoFailure("unreachable", "a mutant has no network")));
  const store = new Store({ transport, headers: [], timeoutSeconds: PATIENCE_SECONDS, secrets: new Secrets() });
  let hasCrashed = false;
  globalThis.onunhandledrejection = (event): void => {
    event.preventDefault();
    hasCrashed = true;
  };
  const { findings } = await runSuite(guarded(referenceImplementation(store)), {
    name: "mutant",
    only: new Set([rule]),
    seed: SEED,
    onListen: reachDirectly,
  });
  return hasCrashed || findings.length > 0;
}

interface Survey {
  rule: Rule;
  statements: Set<string>;
  milliseconds: number;
}

/** Runs each case on the unchanged reference, to learn what it reaches. The quickest come first. */
function surveyCases(): Promise<Survey[]> {
  return withCopy(ENTRY, FILES.map(original).map(withProbes), async (reference: Reference) => {
    const obstacles = [...(await reference.unclaimedProfiles()).values()];
    if (obstacles.length > 0) throw new Error(`Mutants need the sandbox, and ${obstacles[0]}.`);
    const surveys: Survey[] = [];
    for (const { rule } of CASES) {
      reached.clear();
      const start = performance.now();
      if (await fails(reference, rule)) throw new Error(`The unchanged reference fails ${rule.id}.`);
      surveys.push({ rule, statements: new Set(reached), milliseconds: performance.now() - start });
    }
    return surveys.sort((a, b) => a.milliseconds - b.milliseconds);
  });
}

let surveyed: Promise<Survey[]> | undefined;

/** By file, the cases that have caught its mutants, the latest last. A neighbour is likely to fail the same case. */
const catchers = new Map<string, Rule[]>();

export default {
  files: FILES,
  sample: 200,

  async check(variant) {
    const surveys = await (surveyed ??= surveyCases());
    if (variant.line === undefined) return [];
    const statement = statementAround(original(variant.file), variant.line);
    const relevant = surveys.filter(({ statements }) => statement === undefined || statements.has(statement));
    if (relevant.length === 0) return [];
    const earlier = catchers.get(variant.file) ?? [];
    relevant.sort((a, b) => earlier.lastIndexOf(b.rule) - earlier.lastIndexOf(a.rule));
    return withCopy(ENTRY, [variant], async (reference: Reference) => {
      for (const { rule } of relevant) {
        if (!await fails(reference, rule)) continue;
        catchers.set(variant.file, [...earlier, rule]);
        return [rule.id];
      }
      return [];
    });
  },
} satisfies Subject;
