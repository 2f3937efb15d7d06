import assert from "node:assert/strict";
import { parse } from "csv-parse/sync";
import { cli, cliJson, folder, mockProcess } from "../support/cli.ts";
import { freePort, serve, site, status } from "../support/http.ts";
import { entry, manifestOf } from "../support/manifest.ts";
import { sha256 } from "../support/trust.ts";

const WELL_KNOWN = "/.well-known/ard.json";
const CATALOG = "application/ai-catalog+json";
const SKILL = "---\nname: tides\ndescription: Reads a tide table.\n---\nLook up the port.\n";
const named = (name, changes) => ({ identifier: `urn:air:example.com:tools:${name}`, ...changes });
const skill = (name, url, changes) => named(name, { type: "application/agent-skills+md", url, ...changes });
const brief = ({ entries }) =>
  entries.map(({ identifier, state, verified }) => `${identifier?.split(":").at(-1)} ${state} ${verified}`);
const standings = ({ targets }) => targets.map(({ standing }) => standing);
const piped = (manifest, ...args) => cliJson(["manifest", "-", ...args], { stdin: JSON.stringify(manifest) });

Deno.test("entries are listed with their terms, from inline catalogs too, however faulty", async () => {
  const { entries } = manifestOf(
    named("plain", { version: "1.10" }),
    named("holder", { type: CATALOG, url: undefined, data: manifestOf(named("inner")) }),
    named("mistyped", { displayName: 7 }),
  );
  const { target } = await piped({ entries: [...entries, null] });
  assert.deepEqual(target.entries[0], {
    identifier: "urn:air:example.com:tools:plain",
    displayName: "Tide tables",
    type: "application/mcp-server-card+json",
    version: "1.10",
    url: "https://example.com/tides.json",
    document: "<stdin>",
    pointer: "/entries/0",
    state: "passed",
    verified: "entry",
    notVerified: "it is fetched only with --follow",
  });
  assert.deepEqual(brief(target).slice(1), [
    "holder passed artifact",
    "mistyped failed entry",
    "undefined failed entry",
    "inner passed entry",
  ]);
  assert.equal(target.counts.entries, 5);
  assert.equal(target.counts.checks.failed, target.checks.filter(({ outcome }) => outcome === "failed").length);
});

Deno.test("each entry is verified only as far as its own checks came", async () => {
  const routes = { "/tides/SKILL.md": SKILL, "/closed": status(403), "/page": "<!doctype html><p>Hello" };
  await using server = await site(routes);
  const good = `${server.url}/tides/SKILL.md`;
  routes["/more.json"] = manifestOf(skill("nested", good));
  routes[WELL_KNOWN] = manifestOf(
    skill("good", good, { digest: sha256(SKILL) }),
    skill("gone", `${server.url}/gone`),
    skill("closed", `${server.url}/closed`),
    skill("page", `${server.url}/page`),
    skill("stale", good, { digest: sha256("old") }),
    skill("signed", good, { trustManifest: { identity: "https://example.com", signature: "e30..AAAA" } }),
    skill("foreign", good, { type: "application/yaml" }),
    named("catalog", { type: CATALOG, url: `${server.url}/more.json` }),
  );
  const { target } = await cliJson(["manifest", server.url + WELL_KNOWN, "--follow"]);
  assert.deepEqual(target.entries.map(({ verified, notVerified }) => `${verified}${notVerified ? "?" : ""}`), [
    ...["artifact", "entry?", "entry?", "entry?", "entry?", "artifact?", "entry?", "artifact", "artifact"],
  ]);
  // An address on loopback draws a warning.
  assert.deepEqual([0, 1, 4].map((at) => target.entries[at].state), ["warnings", "failed", "failed"]);
  assert.equal(target.counts.requests, server.requests.length);

  routes[WELL_KNOWN] = manifestOf(skill("twin", good), skill("twin", `${server.url}/gone`));
  const twins = await cliJson(["manifest", server.url + WELL_KNOWN, "--follow"]);
  assert.deepEqual(twins.target.entries.map(({ verified }) => verified), ["artifact", "entry"]);
});

Deno.test("an entry that several sources serve is listed once", async () => {
  await using server = await site({
    [WELL_KNOWN]: manifestOf(named("both")),
    "/.well-known/ai-catalog.json": manifestOf(named("both"), named("old")),
    "/": `<script type="application/ld+json">${JSON.stringify(entry(named("both")))}</script>`,
  });
  const { target } = await cliJson(["publisher", server.url]);
  assert.deepEqual(brief(target), ["both passed entry", "old passed entry"]);
});

Deno.test("--only claims nothing, and --ignore hides nothing", async () => {
  const only = await piped(manifestOf({}), "--only", "identifier-urn");
  assert.deepEqual([only.target.standing, ...brief(only.target)], ["not-verified", "tides not-verified nothing"]);
  const ignored = await piped(manifestOf({ identifier: "urn:ai:example.com:tides" }), "--ignore", "identifier-urn");
  assert.deepEqual([ignored.code, ignored.target.standing, ...brief(ignored.target)], [
    0,
    "broken",
    "tides failed entry",
  ]);
});

Deno.test("a password in an entry's url reaches no report", async () => {
  const manifest = manifestOf(named("a", { url: "https://me:hunter2hunter2@example.com/a" }));
  const { stdout, target } = await piped(manifest);
  assert.doesNotMatch(stdout, /hunter2/);
  assert.equal(target.entries[0].url, "https://***@example.com/a");
});

const page = (code, title) => status(code, `<html><title>${title}</title>`, { "content-type": "text/html" });
const ANSWERS = [
  [status(404), "publishes-nothing"],
  [page(200, "App"), "publishes-nothing"],
  [status(401), "blocked"],
  [status(403), "blocked"],
  [page(503, "Just a moment"), "blocked"],
  [status(500), "unreachable"],
  [() => Response.json({ entries: 1 }), "broken"],
];
for (const command of ["publisher", "manifest", "artifact", "registry"]) {
  Deno.test(`${command} keeps the standings apart`, async () => {
    const servers = await Promise.all(ANSWERS.map(([answer]) => serve(answer)));
    const closed = `http://127.0.0.1:${freePort()}`;
    const { report } = await cliJson([command, ...servers.map(({ url }) => url), closed]);
    await Promise.all(servers.map((server) => server.close()));
    assert.deepEqual(standings(report), [...ANSWERS.map(([, standing]) => standing), "unreachable"]);
    assert.equal(report.totals.standings.blocked, 3);
  });
}

Deno.test("a missing file publishes nothing, and a sound one conforms", async () => {
  const commands = [
    [["manifest"], "examples/ard.json"],
    [["publisher"], "examples/site"],
    [["artifact"], "examples/artifacts/tides/SKILL.md"],
  ];
  for (const [command, sound] of commands) {
    const { report } = await cliJson([...command, sound, "./absent"]);
    assert.deepEqual(standings(report), ["conforming", "publishes-nothing"]);
  }
  assert.equal((await cliJson(["agentrc", "lint", "./absent"])).target.standing, "publishes-nothing");
  const { stdout } = await cli(["manifest", "examples/ard.json", "./absent", "--format", "markdown"]);
  assert.match(stdout, /1 passed, 1 failed \(1 publishes nothing\)/);
});

Deno.test("a registry conforms only when its checks ran", async () => {
  await using mock = await mockProcess();
  const { target } = await cliJson(["registry", mock.url]);
  assert.equal(target.standing, "conforming");
  assert.equal(target.extent, `in ${target.counts.requests} requests`);
  assert.equal((await cliJson(["registry", mock.url, "--max-requests", "2"])).target.standing, "not-verified");
});

Deno.test("the CSV is the same in whatever order targets and entries come", async () => {
  const entries = [named("b", { displayName: "=1+1", version: "1.10" }), named("a", { displayName: 'Ebbe, "Flut"' })];
  const sweep = async (targets) => {
    using files = folder({ "ard.json": JSON.stringify(manifestOf(...entries.reverse())) });
    await cli(["manifest", ...targets, "-o", "sweep.csv"], { cwd: files.path });
    return files.read("sweep.csv");
  };
  const csv = await sweep(["ard.json", "none.json"]);
  assert.equal(await sweep(["none.json", "ard.json"]), csv);
  assert.ok(csv.startsWith("\ufefftarget,"));
  const rows = parse(csv, { bom: true, columns: true });
  assert.deepEqual(rows.map(({ target, standing, displayName, version }) => [target, standing, displayName, version]), [
    ["ard.json", "conforming", 'Ebbe, "Flut"', ""],
    ["ard.json", "conforming", "'=1+1", "'1.10"],
    ["none.json", "publishes-nothing", "", ""],
  ]);
});
