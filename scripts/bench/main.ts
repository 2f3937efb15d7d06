// deno task bench [manifests] [artifacts] [servers] [scaling]: prints the tables of docs/speed.md.
import { rmSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { must, stop, succeeds } from "../process.ts";
import { artifactRows } from "./artifacts.ts";
import { manifestRows } from "./manifests.ts";
import { INSTALLED, SCRATCH } from "./measure.ts";
import { scalingRows } from "./scaling.ts";
import { serverRows } from "./servers.ts";

/** The first row of each is its heading. */
const TABLES = new Map([["manifests", manifestRows], ["artifacts", artifactRows], ["servers", serverRows], [
  "scaling",
  scalingRows,
]]);

const ARD_CHECK = [join(INSTALLED, "ard-check")];

const chosen = Deno.args.length > 0 ? Deno.args : [...TABLES.keys()];
if (!chosen.every((name) => TABLES.has(name))) stop(`Usage: deno task bench [${[...TABLES.keys()].join("] [")}]`);
// This stops at once for a program that is missing, not minutes later.
for (const program of ["time", "wrk"]) await succeeds(program, ["--version"], { stdout: "null" });
await must(Deno.execPath(), ["task", "--quiet", "install", INSTALLED], { stdout: "null" });

Deno.mkdirSync(SCRATCH, { recursive: true });
console.log(`${cpus().length} cores of ${cpus()[0].model}, Deno ${Deno.version.deno}`);
for (const name of chosen) {
  let isHeading = true;
  for await (const row of TABLES.get(name)!(ARD_CHECK)) {
    console.log(`${isHeading ? "\n" : ""}| ${row.join(" | ")} |`);
    if (isHeading) console.log(`${"| --- ".repeat(row.length)}|`);
    isHeading = false;
  }
}
rmSync(SCRATCH, { recursive: true });
