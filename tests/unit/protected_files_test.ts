import assert from "node:assert/strict";
import { refuseProtectedFile } from "../../src/cli/output/protected_files.ts";
import { FORMATS } from "../../src/report/formats.ts";
import { cli, folder, ROOT } from "../support/cli.ts";

const SKILL = "---\nname: tides\ndescription: Reads a tide table.\n---\n";
const REFUSED = /would overwrite/;

Deno.test("no output replaces a file that ard-check did not write", () => {
  const files = {
    "SKILL.md": SKILL,
    "card.json": '{"name":"ard-check","version":"1.0.0"}',
    "README.md": "## ard-check manifest: how we use it\n",
    "index.html": '<!doctype html>\n<html lang="en"><head><title>ard-check</title></head></html>\n',
    "sites.csv": "target,owner\r\na.example,me\r\n",
    "other.sarif": '{"version":"2.1.0","runs":[{"tool":{"driver":{"name":"other"}}}]}',
    "other.xml": '<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="other"/>',
    "browser.har": '{"log":{"version":"1.2","creator":{"name":"Firefox"},"entries":[]}}',
    "notes.txt": "PASS  everything\n",
    "padded.md": `${"\n".repeat(5000)}${SKILL}`,
    "skill.zip": "PK\x03\x04",
  };
  using tree = folder(files);
  for (const flag of ["output", "record"]) {
    for (const name of Object.keys(files)) {
      assert.throws(() => refuseProtectedFile(flag, tree.file(name)), REFUSED, name);
    }
  }
});

Deno.test("an empty file, a new one and a device take any output", () => {
  using tree = folder({ "empty": "", "blank": "\r\n" });
  for (const path of [tree.file("empty"), tree.file("blank"), tree.file("new"), "/dev/null"]) {
    for (const flag of ["output", "record"]) assert.doesNotThrow(() => refuseProtectedFile(flag, path));
  }
});

Deno.test("only --record replaces a recording, and no output a baseline", () => {
  for (const version of [1, 2]) {
    const [recording, baseline] = [`recording-${version}.har`, `baseline-${version}.json`]
      .map((name) => `${ROOT}/tests/stored/${name}`);
    refuseProtectedFile("record", recording);
    assert.throws(() => refuseProtectedFile("output", recording), REFUSED);
    for (const flag of ["output", "record"]) assert.throws(() => refuseProtectedFile(flag, baseline), REFUSED);
  }
});

for (const targets of [["good"], ["bad"], ["good", "bad", "--verbose"]]) {
  Deno.test(`a report on ${targets.join(" ")} may be replaced, in every format`, async () => {
    using tree = folder({ "good": SKILL, "bad": "---\nname: A B\n---\n" });
    const names = Object.keys(FORMATS);
    await cli(["artifact", ...targets, ...names.map((name) => `--format=${name}=${name}`)], { cwd: tree.path });
    for (const name of names) {
      const report = tree.read(name);
      const savedAgain = /json|sarif/.test(name) ? JSON.stringify(JSON.parse(report), null, 2) : report;
      for (const text of [report, savedAgain.replace(/\r?\n/g, "\r\n")]) {
        Deno.writeTextFileSync(tree.file(name), text);
        refuseProtectedFile("output", tree.file(name));
        assert.throws(() => refuseProtectedFile("record", tree.file(name)), REFUSED, name);
      }
      Deno.writeTextFileSync(tree.file(name), SKILL + report);
      assert.throws(() => refuseProtectedFile("output", tree.file(name)), REFUSED, name);
    }
  });
}
