import assert from "node:assert/strict";
import { readArtifactFile } from "../../src/artifacts/find_artifacts.ts";
import { placeOf } from "../../src/artifacts/skills/skill_place.ts";
import { filesBelow, mayHold } from "../../src/io/files.ts";
import { folder } from "../support/cli.ts";

Deno.test("a listing rules out only a name that it lacks in every case", () => {
  using files = folder({ "a/Plugin.JSON": "{}" });
  const [{ listing }] = filesBelow(files.file("a"), []);
  assert.equal(mayHold(listing, "plugin.json"), true);
  assert.equal(mayHold(listing, ".git"), false);
  assert.equal(mayHold(listing.parent, ".git"), true);
});

Deno.test("a skill has the same place with the listing of a walk as without", async () => {
  using files = folder({
    "all/clone/.git/HEAD": "",
    "all/clone/SKILL.md": "x",
    "all/plain/skills/tides/SKILL.md": "x",
    "all/plain/skills/tides/notes/ports.md": "x",
    "all/plugin/plugin.json": "{}",
    "all/plugin/skills/winds/SKILL.md": "x",
  });
  async function placesBelow(root, usesListing) {
    const places = [];
    for (const { path, name, listing } of filesBelow(files.file(root), [".git"])) {
      if (name !== "SKILL.md") continue;
      const place = placeOf(await readArtifactFile(path, undefined, usesListing ? listing : undefined));
      places.push([place.folderName, place.isInPlugin, place.files.namesIn(""), place.files.namesIn("notes")]);
    }
    return places;
  }
  const inPlugin = ["winds", true, ["SKILL.md"], []];
  for (const usesListing of [true, false]) {
    assert.deepEqual(await placesBelow("all", usesListing), [
      [undefined, false, [".git", "SKILL.md"], []],
      ["tides", false, ["SKILL.md", "notes"], ["ports.md"]],
      inPlugin,
    ]);
    assert.deepEqual(await placesBelow("all/plugin/skills", usesListing), [inPlugin]);
  }
});
