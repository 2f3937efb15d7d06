import assert from "node:assert/strict";
import { cpSync, rmSync } from "node:fs";
import { cli, findProgram, folder, ROOT } from "../support/cli.ts";
import { daemon } from "../support/daemon.ts";
import { freePort } from "../support/http.ts";
import { installSkills } from "../support/skills_installer.ts";

const NGINX = findProgram("nginx");
const PAGE = Deno.readTextFileSync(`${ROOT}/docs/publishing.md`);
const blocks = (language) => [...PAGE.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs"))].map((m) => m[1]);

const [SKILL] = blocks("markdown");
const [QUERIES] = blocks("json");
const [SERVER_LINES] = blocks("nginx");
const [INIT, UPDATE, GATE, CHECK_LIVE, ...OTHER_COMMANDS] = blocks("sh");
const MANIFEST = "public/.well-known/ard.json";
const LOCKS = { "SKILL.md": SKILL.replace("name: tides", "name: locks"), "references/hours.md": "Dawn to dusk.\n" };

/** The page's project, and an nginx with its stock types and `serverLines` that serves the folder `deployed`. */
async function project(serverLines) {
  const port = freePort();
  const origin = `http://127.0.0.1:${port}`;
  const temporaryPaths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((name) => `${name}_temp_path tmp;`);
  const root = folder({
    [/save this skill as `(.*?)`/.exec(PAGE)[1]]: SKILL,

    "mime.types": Deno.readTextFileSync("/etc/nginx/mime.types"),
    "nginx.conf": `daemon off; master_process off; pid nginx.pid; events {}
      http {
        ${temporaryPaths.join(" ")}
        access_log off;
        include mime.types;
        default_type application/octet-stream;
        gzip on;
        server { listen 127.0.0.1:${port}; root deployed; ${serverLines} }
      }`,
  });
  const nginx = await daemon([NGINX, "-p", root.path, "-c", root.file("nginx.conf"), "-e", "error.log"], port);
  return {
    root,
    origin,
    /** Runs a block of commands up to the first that fails, as a build does. */
    async run(block, expectedCode) {
      let code = 0;
      let output = "";
      for (const line of block.trim().split("\n")) {
        const args = line.replace("https://example.com", origin).split(" ").slice(1);
        const result = await cli(args, { cwd: root.path });
        code = result.code;
        output += result.stdout + result.stderr;
        if (code !== 0) break;
      }
      assert.equal(code, expectedCode, output);
      return output;
    },
    addLocks() {
      Deno.mkdirSync(root.file("public/skills/locks/references"), { recursive: true });
      for (const [path, text] of Object.entries(LOCKS)) {
        Deno.writeTextFileSync(root.file(`public/skills/locks/${path}`), text);
      }
    },
    deploy() {
      rmSync(root.file("deployed"), { recursive: true, force: true });
      cpSync(root.file("public"), root.file("deployed"), { recursive: true });
    },
    async [Symbol.asyncDispose]() {
      await nginx[Symbol.asyncDispose]();
      root[Symbol.dispose]();
    },
  };
}

Deno.test("the publishing page leads from nothing to a deploy that stays true", { ignore: !NGINX }, async () => {
  assert.deepEqual(OTHER_COMMANDS, []);
  await using site = await project(SERVER_LINES);
  const { root, origin, run } = site;

  assert.match(await run(INIT, 0), /to do .*representativeQueries/);
  Deno.writeTextFileSync(root.file(MANIFEST), root.read(MANIFEST).replace('"type"', `${QUERIES}, "type"`));
  assert.doesNotMatch(await run(GATE, 0), /representative-queries/);
  await run(CHECK_LIVE, 1);

  site.addLocks();
  const before = root.read(MANIFEST);
  assert.match(await run(GATE, 1), /locks/);
  assert.equal(root.read(MANIFEST), before);
  await run(UPDATE, 0);
  await run(GATE, 0);
  site.deploy();
  assert.doesNotMatch(await run(CHECK_LIVE, 0), /-content-type\]|cors|octet-stream|warning\[artifact-media-type/i);
  assert.deepEqual((await installSkills(origin)).skills, { tides: { "SKILL.md": SKILL }, locks: LOCKS });

  rmSync(root.file("public/skills/locks"), { recursive: true });
  await run(GATE, 1);
  await run(UPDATE, 0);
  await run(GATE, 0);
  assert.equal(root.read(MANIFEST), before);
  site.deploy();
  await run(CHECK_LIVE, 0);
  assert.deepEqual(Object.keys((await installSkills(origin)).skills), ["tides"]);
});

Deno.test("the page's table gives the types that nginx sends", { ignore: !NGINX }, async () => {
  const files = {
    "The manifest": "ard.json",
    "`SKILL.md`": "SKILL.md",
    "A `.tar.gz`": "a.tar.gz",
    "A `.zip`": "a.zip",
  };
  const rows = PAGE.split("\n").map((line) => line.split(/ *\| */).slice(1));
  for (const [serverLines, column] of [[SERVER_LINES, 1], ["", 2]]) {
    await using site = await project(serverLines);
    Deno.mkdirSync(site.root.file("deployed"));
    for (const [label, file] of Object.entries(files)) {
      Deno.writeTextFileSync(site.root.file(`deployed/${file}`), "");
      const { headers } = await fetch(`${site.origin}/${file}`, { method: "HEAD" });
      const stated = rows.find(([first]) => first?.startsWith(label))[column].split("`")[1];
      assert.equal(headers.get("content-type"), stated, file);
    }
  }
});

Deno.test("without the page's lines, a stock nginx mislabels a SKILL.md", { ignore: !NGINX }, async () => {
  await using site = await project("");
  site.addLocks();
  await site.run(INIT, 0);
  site.deploy();
  const output = await site.run(CHECK_LIVE, 0);
  assert.match(output, /SKILL\.md.*served as "application\/octet-stream"/);
  assert.doesNotMatch(output, /\.(zip|json).*served as "application\/octet-stream"/);
});
