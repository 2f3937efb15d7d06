import * as fc from "fast-check";
import assert from "node:assert/strict";
import * as builtIn from "node:path";
import * as bundled from "../../scripts/bundled_path.ts";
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
