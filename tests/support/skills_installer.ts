import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { lossyText } from "../../src/io/streams.ts";

const CONFIG = fileURLToPath(new URL("../../deno.json", import.meta.url));

/**
 * Has the real `skills` installer install every skill of the site at a loopback origin, which is all that it may reach.
 * Gives its exit code, its output, and `skills`: by name, the files that it wrote, as { path: text }.
 */
export async function installSkills(origin) {
  const home = await Deno.realPath(await Deno.makeTempDir());
  try {
    const allowed = [
      "--allow-read",
      "--allow-env",
      "--allow-sys",
      "--allow-write",
      `--allow-net=${new URL(origin).host}`,
    ];
    const add = ["add", origin, "--yes", "--copy", "--agent", "claude-code"];
    const { code, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
      args: ["run", "--quiet", "--no-prompt", "--frozen", "--config", CONFIG, ...allowed, "npm:skills@1.7.4", ...add],
      cwd: home,
      clearEnv: true,
      env: { HOME: home, DENO_DIR: await denoDir(), DO_NOT_TRACK: "1", DISABLE_TELEMETRY: "1", NO_COLOR: "1" },
      stdin: "null",
    }).output();
    const folder = `${home}/.claude/skills`;
    const names = existsSync(folder) ? [...Deno.readDirSync(folder)].map(({ name }) => name) : [];
    const skills = Object.fromEntries(names.map((name) => [name, Object.fromEntries(filesIn(`${folder}/${name}`))]));
    return { code, output: lossyText(stdout) + lossyText(stderr), skills };
  } finally {
    await Deno.remove(home, { recursive: true });
  }
}

/** Under another HOME, Deno would not find the packages that it has cached. */
async function denoDir() {
  const { stdout } = await new Deno.Command(Deno.execPath(), { args: ["info", "--json"] }).output();
  return JSON.parse(lossyText(stdout)).denoDir;
}

function* filesIn(folder, prefix = "") {
  for (const { name, isDirectory } of Deno.readDirSync(folder)) {
    if (isDirectory) yield* filesIn(`${folder}/${name}`, `${prefix}${name}/`);
    else yield [prefix + name, Deno.readTextFileSync(`${folder}/${name}`)];
  }
}
