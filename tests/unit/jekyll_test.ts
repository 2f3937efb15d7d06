import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { dotFolderDrops } from "../../src/ard/publisher/deploy_files.ts";
import { findProgram, folder } from "../support/cli.ts";

const INCLUDES = [
  ...[".well-known", "/.well-known", "./.well-known", ".well-known/", "/.well-known/", "./.well-known/"],
  ...[".well-known/*", ".well-known/**", ".well-known/ard.json", "./.well-known/ard.json", "ard.json"],
  ...[".well", ".well*", ".well-know?", "[.]well-[a-k]nown", "[!.]well-known", "{.well-known,x}", "**/.well-known"],
  ...[".*", "well-known", ".WELL-KNOWN"],
];
const CONFIGS = [
  {},
  { include: "CNAME, .well-known" },
  ...INCLUDES.map((pattern) => ({ include: [pattern] })),
  ...["*.json", ".*", ".well-known", "package.json"].map((each) => ({ include: [".well-known"], exclude: [each] })),
  { include: [".well-known", "ard.json"], exclude: ["*.json"] },
];
// One process builds every site. A build that fails publishes nothing.
const BUILD = `
  require "jekyll"
  puts Jekyll::VERSION
  ARGV.each do |site|
    Jekyll::Site.new(Jekyll.configuration("source" => site, "destination" => site + "/_site", "quiet" => true)).process
  rescue StandardError, SystemStackError
  end`;
const RUBY_OF_JEKYLL_3 = fileURLToPath(new URL("../../.cache/jekyll3/bin/ruby", import.meta.url));
const RUBIES = [existsSync(RUBY_OF_JEKYLL_3) && RUBY_OF_JEKYLL_3, findProgram("jekyll") && findProgram("ruby")];

for (const [index, ruby] of RUBIES.entries()) {
  Deno.test(`a warning comes just where Jekyll ${index + 3} drops the manifest`, { ignore: !ruby }, async () => {
    using work = folder(Object.fromEntries(CONFIGS.flatMap((config, at) => [
      [`${at}/_config.yml`, JSON.stringify(config)],
      [`${at}/.well-known/ard.json`, "{}"],
    ])));
    const sites = CONFIGS.map((_, at) => work.file(String(at)));
    const built = await new Deno.Command(ruby, { args: ["-e", BUILD, ...sites], cwd: work.path }).output();
    assert.ok(built.success, new TextDecoder().decode(built.stderr));
    const [version] = new TextDecoder().decode(built.stdout).split("\n");
    Deno.writeTextFileSync(work.file("Gemfile.lock"), `    jekyll (${version})\n`);
    for (const [at, site] of sites.entries()) {
      const isPublished = existsSync(`${site}/_site/.well-known/ard.json`);
      assert.equal((await dotFolderDrops(site)).length === 0, isPublished, JSON.stringify(CONFIGS[at]));
    }
  });
}

Deno.test("of two include lists, the last one counts", async () => {
  using work = folder({
    "dropped/_config.yml": "include: [.well-known]\ntitle: Tides\ninclude:\n- _pages\n",
    "kept/_config.yml": "include: [_pages]\r\ninclude:\r\n  - .well-known\r\ntitle: Tides\r\n",
  });
  assert.match((await dotFolderDrops(work.file("dropped")))[0].message, /only the last "include"/);
  assert.deepEqual(await dotFolderDrops(work.file("kept")), []);
});
