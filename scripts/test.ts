// deno task test [FILE]... [FLAG OF "deno test"]...
// End-to-end tests start the program thousands of times, and the installed build starts far sooner than the source.
import { join } from "node:path";
import { must, ROOT, succeeds } from "./process.ts";

// Many tests wait for a server or a time limit, so one job for each core would leave the cores idle.
const JOBS_PER_CORE = 2;

// A long file that starts last runs on alone, so these go first.
const LONG_FILES = /^(suite_|registry_|second_registry|agentrc_|audit_|hostile_|release_|rule_examples)/;

/** Deno starts files in the order in which they are named, and then the others in a folder that follows them. */
function longFilesFirst(): string[] {
  const longFiles = ["tests/unit", "tests/e2e"].flatMap((folder) =>
    [...Deno.readDirSync(join(ROOT, folder))].filter(({ name }) => LONG_FILES.test(name))
      .map(({ name }) => `${folder}/${name}`).sort().reverse()
  );
  return [...longFiles, "tests"];
}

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
const chosen = Deno.args.length > 0 ? Deno.args : longFilesFirst();
const passed = await succeeds(Deno.execPath(), ["test", "-A", "--no-check", "--parallel", ...chosen], { env });
Deno.exit(passed ? 0 : 1);
