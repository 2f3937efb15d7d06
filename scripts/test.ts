// deno task test [FILE]... [FLAG OF "deno test"]...
// End-to-end tests start the program thousands of times, and the installed build starts far sooner than the source.
import { join } from "node:path";
import { must, succeeds } from "./process.ts";

// Many tests wait for a server or a time limit, so one job for each core would leave the cores idle.
const JOBS_PER_CORE = 2;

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
const passed = await succeeds(Deno.execPath(), ["test", "-A", "--no-check", "--parallel", ...Deno.args], { env });
Deno.exit(passed ? 0 : 1);
