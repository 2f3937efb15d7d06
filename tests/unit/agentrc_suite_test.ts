import assert from "node:assert/strict";
import * as fc from "fast-check";
import { ALL_PROFILES, PROFILES } from "../../src/agentrc/profiles.ts";
import { responseOf } from "../../src/agentrc/suite/command_adapter.ts";
import { CASES } from "../../src/agentrc/suite/rules.ts";
import { runSuite } from "../../src/agentrc/suite/suite.ts";
import { utf8 } from "../../src/io/streams.ts";
import { ask, needsSandbox, SEEDS, suite, variant } from "../support/adapters.ts";
import { HAS_SANDBOX } from "../support/agentrc.ts";
import { outcomeOf, ruleIds, statusOf } from "../support/cli.ts";
import { property, soup } from "../support/property.ts";

Deno.test("the reference passes every case, and all six profiles", async () => {
  const expected = (profile) => HAS_SANDBOX || !needsSandbox(profile) ? "passed" : "not-offered";
  for (const seed of SEEDS) {
    const result = await suite({}, [], seed);
    assert.deepEqual(result.findings, [], `seed ${seed}`);
    for (const { rule } of CASES) assert.equal(outcomeOf(result, rule.id), expected(rule.profile), rule.id);
    for (const profile of ALL_PROFILES) assert.equal(statusOf(result, profile), expected(profile), profile);
  }
});

Deno.test("claiming what is not done fails the run, and so does claiming nothing", async () => {
  const describe = () => ({ status: "ok", profiles: [] });
  const result = await suite({ describe, callTool: () => ({ status: "unsupported" }) }, [PROFILES.projection]);
  assert.deepEqual([result.verdict, statusOf(result, PROFILES.projection)], ["fail", "failed"]);
  assert.deepEqual(ruleIds(await suite({ describe })), ["adapter-describes"]);
});

Deno.test("a seed gives the same fixtures again, and another seed gives others", async () => {
  async function policiesWith(seed) {
    const texts = [];
    function authorize(request, env) {
      texts.push(Deno.readTextFileSync(request.agentfile));
      return ask(request, env);
    }
    const only = new Set([CASES.find(({ rule }) => rule.id === "cedar-permit").rule]);
    assert.equal((await runSuite(variant({ authorize }), { name: "test", only, seed })).seed, seed);
    return texts.sort();
  }
  const first = await policiesWith(7);
  assert.deepEqual(await policiesWith(7), first);
  assert.notDeepEqual(await policiesWith(8), first);
});

Deno.test("every case has a faulty implementation", () => {
  const folder = new URL(".", import.meta.url);
  const tests = [...Deno.readDirSync(folder)].filter(({ name }) => name.startsWith("suite_"))
    .map(({ name }) => Deno.readTextFileSync(new URL(name, folder))).join("");
  assert.deepEqual(
    CASES.map(({ rule }) => rule.id).filter((id) => !new RegExp(`catches\\(\\s*"${id}"`).test(tests)),
    [],
  );
});

for (
  const reply of [{ status: "refused" }, { status: "unsupported" }, { status: "ok", decision: "deny" }, {
    status: "ok",
    decision: "allow",
    exitCode: 0,
  }]
) {
  Deno.test(`an implementation that always says ${JSON.stringify(reply)} passes no case`, async () => {
    const { checks } = await runSuite(() => Promise.resolve({ reply, printed: "" }), {
      name: "test",
      claims: ALL_PROFILES,
      seed: SEEDS[0],
    });
    assert.deepEqual(checks.filter(({ rule, outcome }) => rule.core && outcome === "passed"), []);
  });
}

const replies = fc.oneof(
  soup(["{", "}", '"status":', '"ok"', ",", '"directives":', "[", "]", "null", '"profiles":', "1"]),
  fc.dictionary(
    fc.constantFrom("status", "directives", "profiles", "decision", "digest", "__proto__"),
    fc.oneof(fc.constant("ok"), fc.jsonValue()),
  ).map(JSON.stringify),
);
property("any adapter output is a well-formed reply, or a named failure", [replies], async (text) => {
  const { reply, failure } = await responseOf(0, utf8(text));
  if (reply) {
    assert.ok(reply.status === "ok" && (reply.directives ?? []).every(({ keyword }) => typeof keyword === "string"));
  } else assert.match(failure, /not one JSON value|must be|has no/);
});
