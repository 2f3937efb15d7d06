// deno task test [FILE]... [FLAG OF "deno test"]...
// End-to-end tests start the program thousands of times, and the installed build starts far sooner than the source.
import { join } from "node:path";
import { must, succeeds } from "./process.ts";

// Many tests wait for a server or a time limit, so one job for each core would leave the cores idle.
const JOBS_PER_CORE = 2;

// Deno starts files in the order in which they are named, and a long one that starts last runs on alone.
// Files that mostly wait take turns here with files that mostly compute.
const LONG_FILES = [
  "tests/unit/registry_faults_test.ts",
  "tests/unit/suite_runner_test.ts",
  "tests/unit/suite_denials_test.ts",
  "tests/unit/suite_admission_test.ts",
  "tests/unit/registry_budget_test.ts",
  "tests/unit/suite_boundaries_test.ts",
  "tests/unit/registry_variations_test.ts",
  "tests/unit/suite_tools_test.ts",
  "tests/unit/release_test.ts",
  "tests/e2e/hostile_servers_test.ts",
  "tests/e2e/second_registry_test.ts",
  "tests/e2e/journeys_test.ts",
  "tests/e2e/agentrc_test.ts",
  "tests/e2e/hostile_files_test.ts",
  "tests/e2e/registry_relevance_test.ts",
];

// Each file compiles the product afresh, and ends before V8's best compiler has paid for itself.
const SHORT_RUN_FLAG = "--v8-flags=--no-turbofan";

/** Installs the program in a folder that goes when this script ends. */
async function temporaryInstallation(): Promise<string> {
  const folder = Deno.makeTempDirSync({ prefix: "ard-check-" });
  addEventListener("unload", () => Deno.removeSync(folder, { recursive: true }));
  await must(Deno.execPath(), ["task", "--quiet", "install", folder]);
  return join(folder, "ard-check");
}

Deno.addSignalListener("SIGINT", () => Deno.exit(130));
const env = {
  ARD_CHECK_BIN: Deno.env.get("ARD_CHECK_BIN") || await temporaryInstallation(),
  DENO_JOBS: Deno.env.get("DENO_JOBS") || String(navigator.hardwareConcurrency * JOBS_PER_CORE),
};
const chosen = Deno.args.length > 0 ? Deno.args : [SHORT_RUN_FLAG, ...LONG_FILES, "tests"];
const passed = await succeeds(Deno.execPath(), ["test", "-A", "--no-check", "--parallel", ...chosen], { env });
Deno.exit(passed ? 0 : 1);
