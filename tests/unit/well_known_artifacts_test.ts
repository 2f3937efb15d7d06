import assert from "node:assert/strict";
import { folderSite, liveSite } from "../../src/ard/publisher/site.ts";
import { assessPublisher } from "../../src/ard/walk/publisher_target.ts";
import { Secrets } from "../../src/io/secrets.ts";
import { OLD_CARD } from "../support/a2a.ts";
import { folder } from "../support/cli.ts";
import { clientFor, redirect, serve, site, status } from "../support/http.ts";
import { manifestOf } from "../support/manifest.ts";
import { indexOf, SKILL } from "../support/skill_index.ts";

const MANIFEST = "/.well-known/ard.json";
const CARD = "/.well-known/agent-card.json";
const OLDER_CARD = "/.well-known/agent.json";
const INDEX = "/.well-known/agent-skills/index.json";
const CARD_TYPE = "application/a2a-agent-card+json";
const NAMELESS_CARD = { ...OLD_CARD, name: undefined };

function assessOrigin({ url }, options = {}) {
  const client = clientFor(url);
  return assessPublisher(liveSite(new URL(url), client), { client, checksWellKnown: true, ...options });
}
const errorsOf = ({ findings }) => findings.filter(({ severity }) => severity === "error").map(({ rule }) => rule.id);
const checkOf = ({ checks }, id) => checks.find(({ rule }) => rule.id === id);
const listing = (type, path) => (request) => Response.json(manifestOf({ type, url: new URL(path, request.url).href }));

Deno.test("a broken file at each well-known place of an origin is an error there", async () => {
  const paths = [CARD, OLDER_CARD, "/.well-known/mcp/server-card.json", INDEX, "/.well-known/skills/index.json"];
  for (const path of paths) {
    await using server = await site({ [MANIFEST]: manifestOf({}), [path]: "{" });
    const errors = (await assessOrigin(server)).findings.filter(({ severity }) => severity === "error");
    assert.deepEqual(errors.map(({ document }) => new URL(document).pathname), [path]);
    assert.deepEqual(errorsOf(await assessOrigin(server, { checksWellKnown: undefined })), []);
  }
});

Deno.test("a good card passes, even where there is no manifest", async () => {
  await using server = await site({ [OLDER_CARD]: OLD_CARD });
  const seen = await assessOrigin(server);
  assert.equal(checkOf(seen, "a2a-card").outcome, "passed");
  assert.deepEqual(seen.inputs.map(({ name }) => new URL(name).pathname), [OLDER_CARD]);
});

Deno.test("absent places and catch-all replies are no fault", async () => {
  const replies = [status(404), status(200, "<!doctype html><p>Hi"), status(200, '{"ok":true}'), status(200, "OK")];
  for (const reply of replies) {
    await using server = await serve((request) =>
      request.url.endsWith(MANIFEST) ? Response.json(manifestOf({})) : reply()
    );
    const seen = await assessOrigin(server);
    assert.deepEqual(errorsOf(seen), []);
    assert.equal(checkOf(seen, "a2a-card"), undefined);
  }
});

Deno.test("a catch-all page does not hide a broken card", async () => {
  const bodies = { [MANIFEST]: JSON.stringify(manifestOf({})), [CARD]: "{" };
  await using server = await serve(({ url }) => new Response(bodies[new URL(url).pathname] ?? "<html>"));
  assert.deepEqual(errorsOf(await assessOrigin(server)), ["artifact-type"]);
});

Deno.test("a blocked card is not verified", async () => {
  await using server = await site({ [MANIFEST]: manifestOf({}), [CARD]: status(403) });
  const seen = await assessOrigin(server);
  assert.deepEqual(errorsOf(seen), []);
  assert.equal(checkOf(seen, "a2a-card").outcome, "not-verified");
  assert.match(checkOf(seen, "a2a-card").gaps[0].reason, /agent-card\.json was not read: it answered 403/);
});

Deno.test("a card that is listed, copied or redirected to is reported once, as an error", async () => {
  for (const type of [CARD_TYPE, "application/json"]) {
    for (const older of [NAMELESS_CARD, redirect(CARD)]) {
      await using server = await site({ [MANIFEST]: listing(type, CARD), [CARD]: NAMELESS_CARD, [OLDER_CARD]: older });
      for (const mayFollow of [false, true]) {
        const { findings } = await assessOrigin(server, { mayFollow });
        const faults = findings.filter(({ rule, message }) => rule.id === "a2a-card" && /"name"/.test(message));
        assert.deepEqual(faults.map(({ severity }) => severity), ["error"]);
      }
    }
  }
});

function assessFolder({ path }, mayFollow = true) {
  const baseUrl = new URL("https://example.com");
  return assessPublisher(folderSite(path, { headers: [], timeoutSeconds: 10, secrets: new Secrets() }, baseUrl), {
    mayFollow,
    baseUrl,
    siteFolder: path,
  });
}

Deno.test("following a site folder checks its skill index, listed or not", async () => {
  const skillEntry = { type: "application/agent-skills+md", url: "https://example.com/skills/tides/SKILL.md" };
  const indexEntry = { type: "application/agent-skills+json", url: `https://example.com${INDEX}` };
  for (const entry of [skillEntry, indexEntry]) {
    for (const [skill, errors] of [[SKILL, []], [`${SKILL}More.\n`, ["skill-index-digest"]]]) {
      using built = folder({
        [MANIFEST]: JSON.stringify(manifestOf(entry)),
        [INDEX]: indexOf(skillEntry.url),
        "skills/tides/SKILL.md": skill,
      });
      assert.deepEqual(errorsOf(await assessFolder(built)), errors);
      assert.deepEqual(errorsOf(await assessFolder(built, false)), []);
    }
  }
});

Deno.test("a skill that both an entry and the index list is reported once", async () => {
  const url = "https://example.com/skills/tides/SKILL.md";
  const skill = "# Tides\n";
  using built = folder({
    [MANIFEST]: JSON.stringify(manifestOf({ type: "application/agent-skills+md", url })),
    [INDEX]: indexOf(url, skill),
    "skills/tides/SKILL.md": skill,
  });
  assert.equal(errorsOf(await assessFolder(built)).length, 1);
});
