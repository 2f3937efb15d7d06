import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { EXAMPLE_SKILL } from "../../src/artifacts/content_rules.ts";
import { isArtifactFile } from "../../src/artifacts/find_artifacts.ts";
import { findingsOf, PACKERS, tarOf, zipOf } from "../support/archives.ts";
import { checkBytes } from "../support/artifact.ts";

const BAD = ["SKILL.md", "no front matter"];
const manifest = (version) =>
  JSON.stringify({ $schema: `https://agent-plugins.org/schemas/${version}/plugin.schema.json`, name: "x" });

for (const added of [["./SKILL.md", EXAMPLE_SKILL], ["plugin.json", manifest("9.0.0")]]) {
  Deno.test(`an added ${added[0]} does not hide a broken SKILL.md`, async () => {
    for (const pack of Object.values(PACKERS)) {
      assert.ok(findingsOf(await checkBytes(await pack([BAD, added]))).includes("error skill-front-matter"));
    }
  });
}

Deno.test("many small members do not hide a damaged one", async () => {
  const filler = Array.from({ length: 10_001 }, (_, index) => [`f${index}`, "x"]);
  const zip = zipOf([["SKILL.md", EXAMPLE_SKILL], ...filler, ["last", "damage here"]], { level: 0 });
  zip[Buffer.from(zip).indexOf("damage here")] ^= 1;
  assert.deepEqual(findingsOf(await checkBytes(zip)), ["error skill-archive-readable"]);
});

Deno.test("a walk tells our files from other tools'", async () => {
  const files = [
    ["panel.zip", zipOf([["p/plugin.json", '{"id":"x","type":"panel","name":"X"}']]), false],
    ["kit.zip", zipOf([["p/plugin.json", '{"name":"x"}']]), true],
    ["upskilling.tar.gz", await PACKERS.gzip([["a.pdf", "x"]]), false],
    ["skills-photos.zip", zipOf([["a.jpg", "x"]]), false],
    ["my-skill.zip", zipOf([["a.jpg", "x"]]), true],
    ["skills/index.json", '{"skills":["js"]}', false],
    ["skills/index.json", '{"skills":[{"name":"a"}]}', true],
    ["server.json", '{"port":80,}', false],
    ["server.json", '{"name":"a/b",}', true],
    ["card.json", '[{"serverInfo":{}}]', true],
    ["card.json", '[{"suit":"clubs"}]', false],
    ["t.tar", await tarOf([BAD]), true],
    ["t.tar", await tarOf([["a.pdf", "x"]]), false],
  ];
  const root = Deno.makeTempDirSync();
  try {
    Deno.mkdirSync(`${root}/skills`);
    for (const [file, content, isOurs] of files) {
      const path = `${root}/${file}`;
      Deno.writeFileSync(path, Buffer.from(content));
      assert.equal(await isArtifactFile({ path, name: file.split("/").at(-1) }), isOurs, file);
    }
  } finally {
    Deno.removeSync(root, { recursive: true });
  }
});

Deno.test("a SKILL.md in another case draws a warning", async () => {
  assert.deepEqual(findingsOf(await checkBytes(EXAMPLE_SKILL, { name: "tides/Skill.md" })), ["warning skill-folder"]);
  assert.deepEqual(findingsOf(await checkBytes(EXAMPLE_SKILL, { name: "tides/SKILL.md" })), []);
});

Deno.test("a key that agents act on is sent from metadata to the top level", async () => {
  for (const value of ["true", '"true"']) {
    const text = EXAMPLE_SKILL.replace("\n---", `\nmetadata:\n  disable-model-invocation: ${value}\n---`);
    assert.match((await checkBytes(text)).findings[0].fix, /to the top level/);
  }
});
