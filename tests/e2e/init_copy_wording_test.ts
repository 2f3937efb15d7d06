import assert from "node:assert/strict";
import { cli, folder } from "../support/cli.ts";

const manifest = (query) =>
  JSON.stringify({
    entries: [{
      identifier: "urn:air:example.com:tides",
      displayName: "Tides",
      type: "application/agent-skills+md",
      url: "https://example.com/tides/SKILL.md",
      representativeQueries: ["next high tide", query],
    }],
  });

Deno.test("--check and --update quote the wording that the ai-catalog.json copy loses", async () => {
  using site = folder({
    "ard-check.json": '{ "baseUrl": "https://example.com" }',
    "tides/SKILL.md": "---\nname: tides\ndescription: Reads tide tables.\n---\n\nSteps.\n",
    ".well-known/ard.json": manifest("low water"),
    ".well-known/ai-catalog.json": manifest("slack water"),
  });
  for (const flag of ["--check", "--update"]) {
    const { stdout } = await cli(["init", flag], { cwd: site.path });
    assert.match(stdout, /ai-catalog.json: .*tides loses "slack water" from its "representativeQueries"/);
    assert.doesNotMatch(stdout, /next high tide/);
  }
});
