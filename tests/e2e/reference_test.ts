import { Validator } from "@cfworker/json-schema";
import assert from "node:assert/strict";
import { join } from "node:path";
import { cli, ROOT } from "../support/cli.ts";
import { manifestOf } from "../support/manifest.ts";

Deno.test("rules lists ids with their severity, as text and as JSON", async () => {
  assert.match((await cli(["rules"])).stdout, /^ard\/manifest:[^]*identifier-urn +error/m);
  assert.equal(
    JSON.parse((await cli(["rules", "--format", "json"])).stdout).find(({ id }) => id === "json-bom").severity,
    "warning",
  );
});

Deno.test("explain gives the reason, the section and two examples", async () => {
  assert.match(
    (await cli(["explain", "identifier-urn"])).stdout,
    /Why:[^]*§4\.2[^]*Bad[^]*urn:ai:[^]*Good[^]*urn:air:/,
  );
  const { code, stderr } = await cli(["explain", "identifer-urn"]);
  assert.deepEqual([code, /Did you mean "identifier-urn"/.test(stderr)], [2, true]);
});

Deno.test("schema offers every file in schemas/, and what it prints works alone", async () => {
  const files = [...Deno.readDirSync(join(ROOT, "schemas"))].map(({ name }) => name.replace(".schema.json", ""));
  assert.deepEqual((await cli(["schema"])).stdout.trim().split("\n"), files.sort());
  const validator = new Validator(JSON.parse((await cli(["schema", "manifest"])).stdout), "2020-12");
  assert.deepEqual([{}, { tags: 1 }].map((changes) => validator.validate(manifestOf(changes)).valid), [true, false]);
});
