import assert from "node:assert/strict";
import { EXAMPLE_CARD } from "../../src/artifacts/a2a/rules.ts";
import { cli, folder } from "../support/cli.ts";

const MANIFEST = ".well-known/ard.json";
const skill = (name) => `---\nname: ${name}\ndescription: About ${name}.\n---\n\nSteps.\n`;
const init = (site, base) => cli(["init", "--base-url", base], { cwd: site.path });
const urlsOf = (site) => JSON.parse(site.read(MANIFEST)).entries.map(({ url }) => url);
const CARD = { ".well-known/agent-card.json": JSON.stringify({ ...EXAMPLE_CARD, name: "Pilot" }) };

const moves = [
  ["https://example.com", "https://example.org"],
  ["https://acme.github.io/kit", "https://example.org"],
  ["https://example.com", "https://example.org/kit"],
];
for (const [from, to] of moves) {
  Deno.test(`init doubles no entry after a move from ${from} to ${to}`, async () => {
    using site = folder({ ...CARD, "skills/my maps/SKILL.md": skill("maps") });
    await init(site, from);
    const before = urlsOf(site);
    Deno.writeTextFileSync(site.file("SKILL.md"), skill("fresh"));
    const { code, stdout } = await init(site, to);
    assert.deepEqual([code, before.length, urlsOf(site)], [1, 2, [...before, `${to}/SKILL.md`]]);
    assert.equal(stdout.match(/^changed .*seems to mean/gm).length, 2);
  });
}

Deno.test("init does not take another site's card at the same path for a moved one", async () => {
  const url = "https://partner.example/.well-known/agent-card.json";
  const partner = { identifier: "urn:air:partner.example:tug", displayName: "Tug", url };
  const entries = [{ ...partner, type: "application/a2a-agent-card+json" }];
  using site = folder({ ...CARD, [MANIFEST]: JSON.stringify({ entries }) });
  const { code } = await init(site, "https://example.org");
  assert.deepEqual([code, urlsOf(site)], [0, [url, "https://example.org/.well-known/agent-card.json"]]);
});

for (const to of ["https://example.com/v2/", "https://example.org"]) {
  Deno.test(`init fails after a move to ${to}, and names what was deleted meanwhile`, async () => {
    using site = folder({ "skills/a/SKILL.md": skill("a"), "skills/b/SKILL.md": skill("b") });
    await init(site, "https://example.com");
    assert.equal((await init(site, to)).code, 1);
    Deno.removeSync(site.file("skills/b/SKILL.md"));
    assert.deepEqual((await init(site, to)).stdout.match(/^gone +\S+/gm), ["gone     urn:air:example.com:b:"]);
  });
}

Deno.test("init prefers a SKILL.md to its copy in another case", async () => {
  using site = folder({ "a/SKILL.MD": skill("maps"), "b/Skill.md": skill("maps"), "maps/SKILL.md": skill("maps") });
  await init(site, "https://example.com");
  assert.deepEqual(urlsOf(site), ["https://example.com/maps/SKILL.md"]);
});
