import assert from "node:assert/strict";
import { parse } from "csv-parse/sync";
import { cli, folder } from "../support/cli.ts";
import { serve, status } from "../support/http.ts";
import { manifestOf } from "../support/manifest.ts";

async function sweep(list, ...args) {
  const manifest = JSON.stringify(manifestOf({}));
  using files = folder({ "list.csv": list, "a.json": manifest, "site/ard.json": manifest, "b.json": "{" });
  const { stdout } = await cli(["manifest", "--targets", "list.csv", "--format", "csv", ...args], { cwd: files.path });
  return parse(stdout, { bom: true }).map((row) => [row[0], ...row.slice(15)]);
}

Deno.test("the CSV carries the list's other columns, also to a folder's files and for a target listed twice", async () => {
  const list = "Owner;Target;Type;Type\nBo;a.json;=1+1;x\nCy;./site;;\nAl;a.json;;\nDi;gone.json;;y\n";
  const rows = await sweep(list, "b.json");
  assert.deepEqual(rows.map(([target, ...cells]) => [target.replace(/^\.\//, ""), ...cells]).sort(), [
    ["a.json", "Al, Bo", "'=1+1", "x"],
    ["b.json", "", "", ""],
    ["gone.json", "Di", "", "y"],
    ["site/ard.json", "Cy", "", ""],
    ["target", "Owner", "Type (list)", "Type (column 4)"],
  ]);
});

Deno.test("a table without headings keeps every cell", async () => {
  assert.deepEqual(await sweep("a.json,Al\nb.json,Bo,late\n"), [
    ["target", "column 2", "column 3"],
    ["a.json", "Al", ""],
    ["b.json", "Bo", "late"],
  ]);
});

Deno.test("credentials in the list's other columns are masked", async () => {
  await using server = await serve(status(404));
  const [, row] = await sweep(
    "target,API key,Country code,Wiki,Note,Other\n" +
      "a.json,opensesame,SE,https://wiki.example/?token=hunter22,use swordfish,x_9fK2mQ7zL4pR8tV1wY5bN3\n",
    server.url,
    "--header",
    "Authorization: Bearer swordfish",
  );
  assert.deepEqual(row, ["a.json", "***", "SE", "https://wiki.example/?token=***", "use ***", "***"]);
});
