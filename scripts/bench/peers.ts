import { existsSync } from "node:fs";
import { join } from "node:path";
import { must, ROOT } from "../process.ts";
import { written } from "./inputs.ts";

const LIGHTHOUSE = "13.8.0";

/** Lighthouse's validator alone, without the browser and the rest of Lighthouse. It is downloaded once. */
export async function lighthouse(): Promise<string[]> {
  const cwd = join(ROOT, ".cache", `lighthouse-${LIGHTHOUSE}`);
  const driver = join(cwd, "validate.mjs");
  if (existsSync(driver)) return ["node", driver];
  Deno.mkdirSync(cwd, { recursive: true });
  await must("npm", ["pack", "--silent", `lighthouse@${LIGHTHOUSE}`], { cwd, stdout: "null" });
  await must("tar", ["-xzf", `lighthouse-${LIGHTHOUSE}.tgz`], { cwd });
  await must("npm", ["install", "--silent", "--prefix", cwd, "debug@4"], { cwd });
  Deno.writeTextFileSync(
    driver,
    `import { readFileSync } from "node:fs";
    import { ConformanceTester } from "./package/third-party/ard/ard.js";
    const tester = new ConformanceTester();
    tester.validate_manifest(readFileSync(process.argv[2], "utf8"), process.argv[2]);
    process.exitCode = tester.errors.length > 0 ? 1 : 0;`,
  );
  return ["node", driver];
}

/** What any checker on Deno has to do: read the file and parse it. */
export function floor(): string[] {
  const script = written("floor.js", "JSON.parse(Deno.readTextFileSync(Deno.args[0]));");
  return [Deno.execPath(), "run", "--no-config", "--allow-read", script];
}
