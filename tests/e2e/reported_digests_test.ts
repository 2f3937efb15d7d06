import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { cli, folder } from "../support/cli.ts";

const skill = (name) => `---\nname: ${name}\ndescription: Reads tables. Use when asked.\n---\n\nRead them.\n`;

Deno.test("each report that lists inputs has the digests of a folder's skills", async () => {
  using work = folder(Object.fromEntries(["a", "b", "c", "d"].map((name) => [`skills/${name}/SKILL.md`, skill(name)])));
  const digest = new RegExp(createHash("sha256").update(skill("d")).digest("hex"));
  const run = (...flags) => cli(["artifact", ".", ...flags], { cwd: work.path });
  const [verbose, json] = await Promise.all([run("--verbose"), run("--format", "json")]);
  await run("--output", "report.json");
  for (const text of [verbose.stdout, json.stdout, work.read("report.json")]) assert.match(text, digest);
});
