import config from "../package.json" with { type: "json" };
import { stop } from "./process.ts";

/** Why the executable is not a working ard-check. `deno compile` succeeds with any file as the runtime. */
export async function faultOfExecutable(path: string): Promise<string | undefined> {
  const run = (argument: string) => new Deno.Command(path, { args: [argument], stdin: "null" }).output();
  const decoder = new TextDecoder();
  try {
    const [version] = decoder.decode((await run("--version")).stdout).split("\n");
    if (version !== `ard-check ${config.version}`) return `--version printed ${JSON.stringify(version)}`;
    const demo = await run("demo");
    return demo.success ? undefined : `demo failed\n${decoder.decode(demo.stdout)}${decoder.decode(demo.stderr)}`;
  } catch (error) {
    return `it does not start (${error})`;
  }
}

export async function mustWork(path: string): Promise<void> {
  const fault = await faultOfExecutable(path);
  if (fault) stop(`${path} is not a working ard-check: ${fault}`);
}
