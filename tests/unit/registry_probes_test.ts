import assert from "node:assert/strict";
import { CheckedClient, NotOffered } from "../../src/ard/registry/client/checked_client.ts";
import { Connection } from "../../src/ard/registry/client/connection.ts";
import { PROBES } from "../../src/ard/registry/probes/all.ts";
import { REGISTRY_RULES } from "../../src/ard/registry/rules.ts";
import { runProbes } from "../../src/ard/registry/schedule.ts";
import { Recorder } from "../../src/engine/recorder.ts";
import { assessMock, manyEntries } from "../support/registry.ts";

/** Every object that the registry's modules export, directly or within a group. */
async function exportedObjects() {
  const found = new Set();
  function collect(value) {
    if (typeof value !== "object" || value === null || found.has(value)) return;
    found.add(value);
    Object.values(value).forEach(collect);
  }
  for (
    const name of [
      "client",
      "probes",
      "probes/identifiers",
      "probes/relevance",
      "probes/search",
      "probes/list",
      "probes/explore",
    ]
  ) {
    const folder = new URL(`../../src/ard/registry/${name}/`, import.meta.url);
    for await (const file of Deno.readDir(folder)) {
      if (file.isFile) collect(await import(new URL(file.name, folder).href));
    }
  }
  return [...found];
}

Deno.test("every rule belongs to a probe, and every probe is in the list", async () => {
  const objects = await exportedObjects();
  const ids = (rules) => rules.map(({ id }) => id).sort();
  assert.deepEqual(ids(objects.filter((each) => each.requirement)), ids(REGISTRY_RULES));
  assert.deepEqual(objects.filter((each) => each.sends && !PROBES.includes(each)), []);
});

Deno.test("on a tiny registry, each rule that is not verified says why", async () => {
  for (const size of [0, 1, 2]) {
    const { checks } = await assessMock({ entries: manyEntries(size) });
    assert.deepEqual(checks.filter(({ outcome, reason }) => outcome === "not-verified" && !reason), []);
  }
});

const [rule] = REGISTRY_RULES;
const probeWith = (members) => ({ sends: "", owed: "", decides: [], needs: [], run() {}, ...members });

async function checkAfter(probe) {
  const recorder = new Recorder("registry", [rule]);
  await runProbes([probe], new CheckedClient(new Connection(new URL("http://127.0.0.1")), recorder), []);
  const [{ outcome, reason }] = recorder.observations().checks;
  return [outcome, reason];
}

Deno.test("a probe brings what it needs with it, once", async () => {
  let runs = 0;
  const first = probeWith({ run: () => ++runs });
  const second = probeWith({ needs: [first], run: ({ resultOf }) => resultOf(first) + 10 });
  let seen;
  await checkAfter(probeWith({ needs: [first, second], run: ({ resultOf }) => seen = resultOf(second) }));
  assert.deepEqual([runs, seen], [1, 11]);
});

Deno.test("a probe inherits the reason of one that it needs, but not of one that it only follows", async () => {
  const refused = probeWith({ run: () => Promise.reject(new NotOffered("no such route")) });
  const passing = { decides: [rule], run: ({ recorder }) => recorder.ran(rule) };
  assert.deepEqual(await checkAfter(probeWith({ ...passing, needs: [refused] })), ["not-offered", "no such route"]);
  assert.deepEqual(await checkAfter(probeWith({ ...passing, after: [refused] })), ["passed", undefined]);
});

Deno.test("no reason is made up for a rule that was left undecided", async () => {
  assert.deepEqual(await checkAfter(probeWith({ decides: [rule] })), ["not-verified", undefined]);
  assert.deepEqual(await checkAfter(probeWith({ decides: [rule], ifUndecided: "why" })), ["not-verified", "why"]);
});

Deno.test("reading a probe without waiting for it is a bug, and is not swallowed", async () => {
  const careless = probeWith({ run: ({ resultOf }) => resultOf(probeWith({})) });
  await assert.rejects(checkAfter(probeWith({ after: [careless] })), /does not wait for/);
});
