import assert from "node:assert/strict";
import { cli, folder } from "../support/cli.ts";

const REFUSED = /no target is local/;
const LIVE = "http://localhost:8080";
const BASE = ["--base-url", "https://example.com"];
const FILES = { "list": `${LIVE}\n`, "site/.well-known/ard.json": '{"entries":[]}' };

Deno.test("--base-url is refused when every target is a live site", async () => {
  using work = folder(FILES);
  for (const args of [["manifest", LIVE], ["publisher", "localhost:8080"], ["publisher", "--targets", "list"]]) {
    const { code, stderr } = await cli([...args, ...BASE, "--offline"], { cwd: work.path });
    assert.match(stderr, REFUSED);
    assert.equal(code, 2);
  }
});

Deno.test("a base URL is accepted beside a local target, even a missing one, and from the configuration", async () => {
  using work = folder({ ...FILES, "ard-check.json": '{"baseUrl":"https://example.com"}' });
  for (const args of [["site", LIVE, ...BASE], ["dist", ...BASE], ["--targets", "list"]]) {
    const { stderr } = await cli(["publisher", ...args, "--offline"], { cwd: work.path });
    assert.doesNotMatch(stderr, REFUSED);
    assert.match(stderr, /neither a folder|offline/);
  }
});
