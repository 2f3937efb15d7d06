import { cpSync, existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { number } from "../../src/text/phrases.ts";
import { must, stop } from "../process.ts";
import { sampleArtifacts } from "./artifact_inputs.ts";
import { written } from "./inputs.ts";
import { duration, medianTimes, SCRATCH, times } from "./measure.ts";

/** Names a folder that holds a folder for each published skill. Without it, the skills are generated. */
const SKILLS_VARIABLE = "BENCH_SKILLS";
const PEER = ["gh", "skill", "publish", "--dry-run"];
const SIZES = [{ size: 30, rounds: 5 }, { size: 400, rounds: 3 }, { size: 5000, rounds: 1 }];

function writeGenerated(repository: string, size: number): void {
  const skills = sampleArtifacts(size * 3).filter(({ path }) => path.endsWith("SKILL.md"));
  for (const { path, text } of skills) written(`${repository}/skills/${path}`, text);
}

/** When there are too few, they are repeated under other names. */
function copyPublished(repository: string, size: number, source: string): void {
  const names = [...Deno.readDirSync(source)].map(({ name }) => name)
    .filter((name) => existsSync(join(source, name, "SKILL.md"))).sort();
  if (names.length === 0) stop(`${SKILLS_VARIABLE} names ${source}, which holds no skill.`);
  for (let index = 0; index < size; index++) {
    const original = join(source, names[index % names.length]);
    const name = `${names[index % names.length]}-${index}`;
    cpSync(original, join(SCRATCH, repository, "skills", name), { recursive: true });
    const text = Deno.readTextFileSync(join(original, "SKILL.md")).replace(/^name:.*/m, `name: ${name}`);
    written(`${repository}/skills/${name}/SKILL.md`, text);
  }
}

function hasPeer(): boolean {
  return (Deno.env.get("PATH") ?? "").split(delimiter).some((folder) => existsSync(join(folder, PEER[0]))) &&
    new Deno.Command(PEER[0], { args: ["skill", "publish", "--help"] }).outputSync().success;
}

export async function* skillRepositoryRows(ardCheck: string[]): AsyncGenerator<string[]> {
  const source = Deno.env.get(SKILLS_VARIABLE);
  const commands = [[...ardCheck, "check"], [...ardCheck, "artifact"], ...hasPeer() ? [PEER] : []];
  for (const { size, rounds } of SIZES) {
    const repository = `repository-${size}`;
    if (source) copyPublished(repository, size, source);
    else writeGenerated(repository, size);
    await must("git", ["init", "--quiet", repository], { cwd: SCRATCH });
    // Published skills may have faults.
    const exitCode = source ? [0, 1] : 0;
    const subjects = commands.map((command) => ({ command: [...command, repository], exitCode }));
    const [check, artifact, theirs] = await medianTimes(subjects, rounds);
    for (const [command, ours] of [["check", check], ["artifact", artifact]] as const) {
      const row = [
        `\`${command}\` of ${number(size)} ${source ? "published" : "generated"} skills`,
        `\`${PEER.join(" ")}\``,
      ];
      yield theirs === undefined
        ? [...row, "not run: put a gh that has this command on PATH", duration(ours)]
        : [...row, duration(theirs), `${duration(ours)}, ${times(theirs / ours)} the speed`];
    }
  }
}
