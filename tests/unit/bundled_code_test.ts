import * as fc from "fast-check";
import assert from "node:assert/strict";
import * as builtIn from "node:path";
import * as builtInUrl from "node:url";
import * as bundled from "../../scripts/bundled_path.ts";
import { fileURLToPath, pathToFileURL } from "../../scripts/bundled_url.ts";
import { staticImports, withImportsFrom } from "../../scripts/module_imports.ts";

const path = fc.array(fc.constantFrom("/", "/", ".", "..", "a", "ab", "b.json", " ", "\\", "é"), { maxLength: 8 })
  .map((pieces) => pieces.join(""));

for (
  const [name, count] of Object.entries({
    basename: 1,
    dirname: 1,
    isAbsolute: 1,
    normalize: 1,
    join: 3,
    relative: 2,
    resolve: 2,
  })
) {
  Deno.test(`the bundle's ${name} agrees with node:path`, () => {
    fc.assert(
      fc.property(fc.array(path, { minLength: count, maxLength: count }), (paths) => {
        assert.equal(bundled[name](...paths), builtIn[name](...paths));
        assert.equal(bundled.posix[name](...paths), builtIn.posix[name](...paths));
      }),
      { seed: 1, numRuns: 3000 },
    );
  });
}

const ASCII = Array.from({ length: 127 }, (_, code) => String.fromCharCode(code + 1));

Deno.test("the bundle's file URLs agree with node:url", () => {
  const piece = fc.oneof(path, fc.constantFrom(...ASCII), fc.constantFrom("%2f", "%2e", "%41", "C:", "C|", "😀"));
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 4 }), (pieces) => {
      const url = builtInUrl.pathToFileURL(pieces.join(""));
      assert.equal(pathToFileURL(pieces.join("")).href, url.href);
      assert.equal(fileURLToPath(url), builtInUrl.fileURLToPath(url));
    }),
    { seed: 1, numRuns: 5000 },
  );
});

Deno.test("a URL that names no local file has no path", () => {
  for (const url of ["https://example.com/a", "data:/a", "file://host/a", "file:///a/..%2F..%2Fb"]) {
    assert.throws(() => builtInUrl.fileURLToPath(url), TypeError);
    assert.throws(() => fileURLToPath(url), TypeError);
  }
});

const CODE = `import a from"./a.js";import './b.js';export * from "./c.js";import{d}from"node:d";
  import( './e.js' );import(name);const text='import("./f.js");from"./g.js"';import.meta.url`;

Deno.test("static imports are found however they are printed, and not in strings", () => {
  assert.deepEqual(staticImports(CODE), ["./a.js", "./b.js", "./c.js", "node:d"]);
});

Deno.test("imports of neighbours are moved, lazy ones are hidden, and the rest stays", () => {
  assert.equal(
    withImportsFrom("./p", CODE),
    `import a from"./p/a.js";import './p/b.js';export * from "./p/c.js";import{d}from"node:d";
  import( String("./p/e.js") );import(name);const text='import("./f.js");from"./g.js"';import.meta.url`,
  );
});
