import assert from "node:assert/strict";
import { mutantsOf } from "../../scripts/mutate/mutants.ts";
import registry from "../../scripts/mutate/registry/subject.ts";
import { judgeOf } from "../../scripts/mutate/subject.ts";

const variant = (source) => ({ file: "a.ts", source });

Deno.test("each kind of slip is made, and keeps the grouping of its operands", () => {
  for (
    const [source, expected] of [
      ["f(a, b)", "f(a, undefined)"],
      ["if (a) f()", "if (!(a)) f()"],
      ["a < b", "(a <= b)"],
      ["(a || b) && c", "(a || b)"],
      ["a.slice(1)", "a.slice(2)"],
      ["a.filter(f).length", "a.length"],
      ["a.some(f)", "a.every(f)"],
      ["f({ a, b })", "f({ ...{}, b })"],
    ]
  ) assert.ok(mutantsOf(variant(source)).some((mutant) => mutant.source === expected), expected);
});

Deno.test("comments and strings are left alone, and a mutant knows its line", () => {
  const mutants = mutantsOf(variant('// 1 < 2\nconst a: string = "1 < 2";\nconst b = true;'));
  assert.deepEqual(mutants.map(({ line, before, after }) => [line, before, after]), [[3, "true", "false"]]);
});

Deno.test("only a mutant that a user can see is caught or survives, and the original must be clean", async () => {
  const subject = {
    observe: ({ source }) => source ? Promise.resolve(new Map([["use", source.trim()]])) : Promise.reject(new Error()),
    check: ({ source }) => Promise.resolve(source === "loud" ? ["rule"] : []),
  };
  const judge = await judgeOf(subject, variant("right"));
  assert.deepEqual(await Promise.all(["", "right ", "loud", "quiet"].map((source) => judge(variant(source)))), [
    { kind: "unusable" },
    { kind: "unchanged" },
    { kind: "caught", rules: ["rule"] },
    { kind: "survived", use: "use", expected: "right", actual: "quiet" },
  ]);
  await assert.rejects(judgeOf(subject, variant("loud")), /reported for rule/);
});

Deno.test("the registry that gets mutated draws no finding as it is", async () => {
  const [file] = registry.files;
  const source = Deno.readTextFileSync(new URL(`../../${file}`, import.meta.url));
  assert.deepEqual(await registry.check({ file, source }), []);
});
