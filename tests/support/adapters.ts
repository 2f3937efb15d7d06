import assert from "node:assert/strict";
import { PROFILES } from "../../src/agentrc/profiles.ts";
import { referenceImplementation } from "../../src/agentrc/reference/adapter.ts";
import { AGENTRC_SCHEMAS } from "../../src/agentrc/schemas.ts";
import { CASES } from "../../src/agentrc/suite/rules.ts";
import { runSuite } from "../../src/agentrc/suite/suite.ts";
import { judge } from "../../src/engine/verdict.ts";
import { HAS_SANDBOX, newStore } from "./agentrc.ts";
import { outcomeOf } from "./cli.ts";

/** A fault must be caught whatever the seed. SUITE_SEEDS=20 tries more of them. */
export const SEEDS = Array.from({ length: Number(Deno.env.get("SUITE_SEEDS") ?? 1) }, (_, at) => at + 1);

export const reference = referenceImplementation(newStore());
export const ask = async (request, env = {}) => (await reference(request, env)).reply;

/** The reference, with some operations replaced. */
export function variant(operations) {
  return async (request, env) => {
    assert.deepEqual(AGENTRC_SCHEMAS.explainer("adapter-request").faults({ protocol: 1, ...request }), []);
    const reply = await (operations[request.operation] ?? ask)(request, env);
    return { reply, printed: JSON.stringify(reply) };
  };
}
export const suite = async (operations, claims, seed = SEEDS[0]) =>
  judge(await runSuite(variant(operations), { name: "test", claims, seed }));
export const needsSandbox = (profile) => [PROFILES.runner, PROFILES.projection, PROFILES.workflow].includes(profile);

/** The reference, on an Agentfile that was changed behind the suite's back. */
export const editing = (from, to = "") => (request, env) => {
  Deno.writeTextFileSync(request.agentfile, Deno.readTextFileSync(request.agentfile).replace(from, to));
  return ask(request, env);
};
export const after = (change) => async (request, env) => {
  const reply = await ask(request, env);
  return { ...reply, ...await change(reply, request, env) };
};
export const planted = (env) => Object.values(env).join();

function caseTest(id, name, operations, judgeResult) {
  const { rule } = CASES.find(({ rule }) => rule.id === id);
  Deno.test(`${id} ${name}`, { ignore: needsSandbox(rule.profile) && !HAS_SANDBOX }, async () => {
    for (const seed of SEEDS) {
      const options = { name: "test", claims: [rule.profile], only: new Set([rule]), seed };
      judgeResult(judge(await runSuite(variant(operations), options)), `seed ${seed}`);
    }
  });
}

/** Tests that the case fails the reference with these operations replaced, with a message that matches `reason`. */
export function catches(id, fault, operations, reason = /./) {
  caseTest(id, `catches an implementation that ${fault}`, operations, (result, seed) => {
    assert.equal(outcomeOf(result, id), "failed", seed);
    assert.match(result.findings[0].message, reason, seed);
    assert.doesNotMatch(JSON.stringify(result.findings), /planted\/|ghp_/);
  });
}

/** Tests that the case does not fail an honest design. */
export function spares(id, design, operations, outcome = "passed") {
  caseTest(id, `spares an implementation that ${design}`, operations, (result, seed) => {
    assert.deepEqual([result.findings, outcomeOf(result, id)], [[], outcome], seed);
  });
}
