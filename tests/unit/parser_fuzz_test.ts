import assert from "node:assert/strict";
import * as fc from "fast-check";
import { gzipSync } from "node:zlib";
import { parse } from "yaml";
import { bearerChallenge } from "../../src/agentrc/reference/package/challenge.ts";
import { parsePath } from "../../src/agentrc/reference/workflow_run/data.ts";
import { dotFolderDrops } from "../../src/ard/publisher/deploy_files.ts";
import { didDocumentUrl } from "../../src/artifacts/trust/did_web.ts";
import { parseDetached } from "../../src/artifacts/trust/signing.ts";
import { ConfigError } from "../../src/cli/usage/command.ts";
import { readConfig } from "../../src/cli/config/read.ts";
import { locate } from "../../src/document/json/locate.ts";
import { asString, flattened, inArray } from "../../src/document/json/rewrites.ts";
import { parseYaml } from "../../src/document/yaml/parse_text.ts";
import { GitIgnore } from "../../src/io/gitignore.ts";
import { tarOf, zipOf } from "../support/archives.ts";
import { checkBytes } from "../support/artifact.ts";
import { folder } from "../support/cli.ts";
import { property, soup } from "../support/property.ts";

const ON_DISK = { runs: 60 };
const glob = soup([
  "*",
  "**",
  "/",
  "?",
  "[",
  "]",
  "[z-a]",
  "{",
  "}",
  ",",
  "(",
  ")",
  "+",
  "!",
  "\\",
  ".",
  "a",
  "-",
  " ",
]);
const anyValue = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constant({ toString: 1 }), glob, fc.array(glob));

const yaml = soup(
  ["a", ": ", "\n", " ", "- ", "? ", "[", "]", "{", "}", ",", "&x ", "*x ", '"', "|", "---\n", "#"],
  16,
);
property("YAML that is read has the library's value, and YAML that it refuses is refused", [yaml], (text) => {
  const parsed = parseYaml(text);
  if (!("value" in parsed)) return assert.ok(parsed.offset >= 0 && parsed.offset <= text.length + 1);
  const expected = parse(text.replace(/\r(?!\n)/g, "\n"), { logLevel: "error" });
  assert.equal(JSON.stringify(parsed.value), JSON.stringify(expected ?? null));
});

Deno.test("YAML may be exactly as deep as the limit, and use an anchor as often", () => {
  const block = (levels) => Array.from({ length: levels }, (_, n) => `${" ".repeat(n)}a:`).join("\n") + " 1";
  const flow = (levels) => `${"[".repeat(levels)}1${"]".repeat(levels)}`;
  const aliases = (amount) => `[&a x${", *a".repeat(amount)}]`;
  for (const [text, limit] of [[block, 200], [flow, 200], [aliases, 1000]]) {
    assert.ok("value" in parseYaml(text(limit)));
    assert.ok(parseYaml(text(limit + 1)).isPastLimit);
  }
});

const SKILL = "---\nname: a\ndescription: d\n---\n";
const members = [["SKILL.md", SKILL], ["a/b", "c"], ["l", { type: "symlink", linkname: "a/b" }]];
const damage = fc.array(fc.tuple(fc.nat(), fc.constantFrom(0, 1, 0x2f, 0x37, 0x78, 0x80, 0xff)), { minLength: 1 });
const tar = await tarOf(members);
for (const [kind, whole, pack] of [["zip", zipOf(members)], ["tar", tar, gzipSync], ["gzip", gzipSync(tar)]]) {
  property(`a ${kind} archive with any bytes changed gets a verdict`, [damage], async (changes) => {
    const bytes = Uint8Array.from(whole);
    for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
    const { checks } = await checkBytes(pack?.(bytes) ?? bytes, { name: "skill.zip" });
    assert.ok(checks.some(({ outcome }) => outcome !== "not-offered"));
  }, { runs: 100 });
}

const did = soup(["a.example", ":", "%3A", "80", "%2F", "..", "@", "/", "#", "?", "\\"], 6);
property("a did:web leads only to a did.json on the host that it names", [did], (rest) => {
  const url = didDocumentUrl(`did:web:${rest}`);
  if (!url || !URL.canParse(url)) return;
  const { host, username, search, hash, pathname } = new URL(url);
  assert.equal(host, new URL(`https://${rest.split(":")[0].replace(/%3A/i, ":")}`).host);
  assert.deepEqual([username + search + hash, pathname.endsWith("/did.json")], ["", true]);
});

property("a detached JWS is read whole or not at all", [soup(["e30", "W10", ".", "..", "=", "A", "\n"], 4)], (text) => {
  const jws = parseDetached(text);
  if (jws) assert.equal(`${jws.protected}..${jws.signature}`, text);
});

const challenge = soup(["Bearer ", "Basic ", "realm", "__proto__", "constructor", "=", '"', "\\", ",", " ", "a"]);
property("any challenge gives text parameters or none", [challenge], (header) => {
  for (const value of bearerChallenge(`Bearer ${header}`)?.values() ?? []) assert.equal(typeof value, "string");
});

Deno.test("a huge challenge is not read", () => {
  assert.equal(bearerChallenge(`Bearer realm="a",x${" ".repeat(400_000)}y`), undefined);
});

const step = fc.oneof(fc.nat(999), soup(["a", ".", "[", "]", " ", "$"], 4).filter((name) => !/['\\]/.test(name)));
property("a workflow path reads back as its steps, and not with text after it", [fc.array(step)], (steps) => {
  const text = `$${steps.map((each) => typeof each === "number" ? `[${each}]` : `['${each}']`).join("")}`;
  assert.deepEqual(parsePath(text), steps);
  assert.equal(parsePath(`${text}[`), undefined);
});

const rewrite = fc.constantFrom(asString, flattened, inArray);
property("a rewrite leaves JSON, and the member beside it", [fc.jsonValue(), fc.nat(4), rewrite], (a, indent, edit) => {
  const text = JSON.stringify({ a, z: 1 }, null, indent);
  const { start, end, text: written } = edit(text, locate(text, [["a"]], {})[0]);
  assert.equal(JSON.parse(text.slice(0, start) + written + text.slice(end)).z, 1);
});

const apache = soup(["RewriteRule ", "RedirectMatch 404 ", "RewriteCond", "^", "/", "\\.", " [F]", '"', "\n", "#"]);
const action = fc.oneof(anyValue, fc.constant("actions/upload-pages-artifact@v5"));
property(
  "any deploy files give findings with a fix",
  [anyValue, anyValue, action, apache],
  async (a, b, uses, rules) => {
    using work = folder({
      ".htaccess": rules,
      "_config.yml": JSON.stringify({ include: a }),
      "firebase.json": JSON.stringify({ hosting: { public: ".", ignore: b } }),
      ".github/workflows/a.yml": JSON.stringify({
        jobs: { a: { steps: [{ uses, with: { path: a, "include-hidden-files": b } }] } },
      }),
    });
    for (const { message, fix } of await dotFolderDrops(work.path)) assert.ok(message && fix);
  },
  ON_DISK,
);

const setting = fc.constantFrom("rules", "exclude", "baseline", "baseUrl", "spec", "strict", "__proto__");
property("any configuration is usable, or is refused with its place", [setting, anyValue], async (key, value) => {
  using work = folder({ "c.json": JSON.stringify({ [key]: value }) });
  const read = await readConfig(work.file("c.json")).catch((error) => assert.ok(error instanceof ConfigError, error));
  const by = GitIgnore.ofPatterns(work.path, work.file("c.json"), read?.settings.exclude ?? []).ignoredBy("a/a");
  assert.ok(by === undefined || by === work.file("c.json"));
}, ON_DISK);

property("any .gitignore gives way to a last line that brings a file back", [fc.array(glob)], (lines) => {
  using work = folder({ ".git": "", ".gitignore": [...lines, "!a"].join("\n").replaceAll("\0", "") });
  assert.equal(new GitIgnore(work.path).ignoredBy("a"), undefined);
}, ON_DISK);
