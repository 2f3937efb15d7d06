import assert from "node:assert/strict";
import { mockHandler } from "../../src/ard/mock/mock.ts";
import { cli, folder } from "../support/cli.ts";
import { serve } from "../support/http.ts";
import { manifestOf } from "../support/manifest.ts";

Deno.test("a secret in an --ingest command reaches no report or recording", async () => {
  await using server = await serve(mockHandler());
  using work = folder();
  const words = `TOKEN=hushfirst --api-key hushsecond "Authorization: Bearer hushthird" '{"secret":"hushfourth"}' ` +
    "'https://bob:hush5@example.com/?sig=hush6'";
  const formats = ["json", "html", "sarif", "junit", "markdown", "csv", "github"];
  const { stdout, stderr } = await cli([
    ...["registry", server.url, "--only", "ingest-forged", "--ingest", `echo refused ${words} >&2; false {site}`],
    ...["--record", "run.har", ...formats.flatMap((format) => ["--format", `${format}=report.${format}`])],
  ], { cwd: work.path });
  assert.match(stdout + stderr, /refused TOKEN=\*\*\*/);
  const written = [...Deno.readDirSync(work.path)].map(({ name }) => Deno.readTextFileSync(work.file(name)));
  assert.equal(written.length, formats.length + 1);
  for (const text of [stdout, stderr, ...written]) assert.doesNotMatch(text, /hush/);
});

for (const url of ["https://example.com/a?token=hush1234", "https://bob:hush1234@example.com/a"]) {
  Deno.test(`a run says that its recording holds the credential of ${url}`, async () => {
    await using server = await serve(() => Response.json(manifestOf({ url })));
    using work = folder();
    const { stdout, stderr } = await cli(["manifest", server.url, "--record", "run.har"], { cwd: work.path });
    assert.match(stderr, /run\.har holds a credential/);
    assert.doesNotMatch(stdout + stderr, /hush/);
  });
}

Deno.test("a run says nothing of a credential that its recording does not hold", async () => {
  await using server = await serve(() => Response.json(manifestOf({ url: "https://example.com/a?token=hush1234" })));
  using work = folder();
  const args = ["manifest", server.url, "--header", "Authorization: Bearer hush1234", "--record", "run.har"];
  const { stderr } = await cli(args, { cwd: work.path });
  assert.doesNotMatch(stderr, /holds a credential/);
  assert.doesNotMatch(Deno.readTextFileSync(work.file("run.har")), /hush/);
});
