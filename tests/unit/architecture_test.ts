import assert from "node:assert/strict";
import { posix } from "node:path";
import { ROOT } from "../support/cli.ts";

// Every folder may use these, and they use no folder.
const LEAVES = ["text", "limits.ts", "product.ts"];
const FOUNDATIONS = ["document", "engine", "io"];
const MAY_IMPORT = {
  cli: ["ard", "agentrc", "artifacts", "report", ...FOUNDATIONS],
  ard: ["artifacts", ...FOUNDATIONS],
  agentrc: FOUNDATIONS,
  artifacts: FOUNDATIONS,
  document: ["engine", "io"],
  report: ["engine"],
  engine: [],
  io: [],
};
// A folder of src/ard/ imports only those of a lower layer.
const ARD_LAYERS = { walk: 4, init: 3, publisher: 3, registry: 3, consumer: 3, mock: 2, manifest: 1, model: 0 };

/** The relative imports of a source text, as pairs of paths below src/. */
function importsIn(file, text) {
  return [...text.matchAll(/\b(?:from|import)\s*\(?\s*["'`](\.\.?\/[^"'`]+)["'`]/g)]
    .map(([, specifier]) => [file, posix.join(posix.dirname(file), specifier)])
    .filter(([, imported]) => !imported.startsWith("../"));
}

function importsBelow(folder) {
  return [...Deno.readDirSync(`${ROOT}/src/${folder}`)].flatMap(({ name, isDirectory }) => {
    const path = posix.join(folder, name);
    if (isDirectory) return importsBelow(path);
    return name.endsWith(".ts") ? importsIn(path, Deno.readTextFileSync(`${ROOT}/src/${path}`)) : [];
  });
}

/** The two sibling folders at which the paths part, if they do part at folders. */
function siblingFolders(paths) {
  const [from, to] = paths.map((path) => path.split("/").slice(0, -1));
  const depth = from.findIndex((name, index) => name !== to[index]);
  if (depth === -1 || depth >= to.length) return undefined;
  return { from: from.slice(0, depth + 1).join("/"), to: to.slice(0, depth + 1).join("/") };
}

function importsInCycles(imports) {
  const arrows = imports.filter(siblingFolders).map((paths) => ({ ...siblingFolders(paths), paths }));
  function reachableFrom(start) {
    const reached = new Set([start]);
    for (const folder of reached) for (const { from, to } of arrows) if (from === folder) reached.add(to);
    return reached;
  }
  return arrows.filter(({ from, to }) => reachableFrom(to).has(from)).map(({ paths }) => paths.join(" -> "));
}

function followsArrows(paths) {
  const [from, to] = paths.map((path) => path.split("/"));
  if (from[0] !== to[0]) return LEAVES.includes(to[0]) || MAY_IMPORT[from[0]]?.includes(to[0]);
  if (from[0] !== "ard" || from[1] === to[1]) return true;
  return ARD_LAYERS[from[1]] > ARD_LAYERS[to[1]];
}

const importsAgainstArrows = (imports) =>
  imports.filter((each) => !followsArrows(each)).map((each) => each.join(" -> "));

const IMPORTS = importsBelow(".");

Deno.test("no sibling folders import each other, directly or through others", () => {
  assert.ok(IMPORTS.length > 500);
  assert.deepEqual(importsInCycles(IMPORTS), []);
});

Deno.test("imports point from the higher layers to the lower", () => {
  assert.deepEqual(importsAgainstArrows(IMPORTS), []);
});

Deno.test("every form of import counts", () => {
  const text = `import type { A } from "./a.ts"; import {\n  b,\n} from "../b.ts"; export * from "./c/c.ts";
    import "./d.ts"; await import(\n"./e.ts"); import f from "node:fs"; import g from "../../deno.json";`;
  const imported = importsIn("x/y.ts", text).map(([, path]) => path);
  assert.deepEqual(imported, ["x/a.ts", "b.ts", "x/c/c.ts", "x/d.ts", "x/e.ts"]);
});

Deno.test("a cycle is found at any depth and of any length", () => {
  const chain = [["p/a/1.ts", "p/b/deep/1.ts"], ["p/b/2.ts", "p/c/1.ts"], ["p/c/1.ts", "p/d/1.ts"]];
  assert.deepEqual(importsInCycles(chain), []);
  assert.equal(importsInCycles([...chain, ["p/c/2.ts", "p/a/2.ts"]]).length, 3);
  assert.equal(importsInCycles([["a/1.ts", "b/1.ts"], ["b/2.ts", "a/2.ts"]]).length, 2);
});

Deno.test("an import against the arrows is found", () => {
  const wrong = [
    ["ard/model/a.ts", "agentrc/a.ts"],
    ["engine/a.ts", "report/a.ts"],
    ["text/a.ts", "io/a.ts"],
    ["ard/manifest/a.ts", "ard/walk/a.ts"],
    ["ard/mock/a.ts", "ard/registry/a.ts"],
  ];
  assert.equal(importsAgainstArrows(wrong).length, wrong.length);
});
