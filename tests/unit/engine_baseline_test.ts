import assert from "node:assert/strict";
import { Baseline } from "../../src/engine/baseline.ts";
import { judge } from "../../src/engine/verdict.ts";
import { BLOCKS, ERROR, idsOf, NOTE, observed, WARNING } from "../support/engine.ts";

const targetNames = (kinship) => ({
  storedName: (name) => name,
  isFile: (name) => !name.startsWith("http"),
  repairedSubject: (subject) => subject.toLowerCase(),
  kinship: () => kinship,
});

/** As it would be read back from its file after one run on each of `targets`. */
function baselineOf(targets, kinship = "moved") {
  const baseline = new Baseline([], targetNames("unrelated"));
  for (const observations of [targets].flat()) baseline.apply(baseline.updateFrom(observations));
  return new Baseline(baseline.entries, targetNames(kinship), baseline.cleanTargets);
}

const leftBy = (baseline, observations) => idsOf(judge(observations, { baseline }).findings);
const error = (detail) => [ERROR, detail];
const STALE = "baseline-stale";
const NEW = ["error", STALE];
const LOWERED = error({ severity: "warning" });
const inDocuments = (...urls) => urls.map((document) => [error({ document })]);
const inMessages = (...urls) => urls.map((url) => [error({ message: `${url} is dead` })]);

// A row: name, the faults that were accepted, those of today, the findings that remain.
const changes = [
  ["as many as were accepted", [ERROR, ERROR], [ERROR, ERROR], []],
  ["one more than was accepted", [ERROR, ERROR], [ERROR, ERROR, ERROR], ["error"]],
  ["one fewer than was accepted", [ERROR, ERROR], [ERROR], [STALE]],
  ["another rule", [ERROR], [WARNING], ["warning", STALE]],
  ["another message", [ERROR], [error({ message: "other" })], NEW],
  ["another message for one cause", [error({ cause: "c" })], [error({ cause: "c", message: "other" })], []],
  ["a message that names another place", ...inMessages("a[1] on line 2", "a[30] on line 40"), []],
  ["another subject", [error({ subject: "a" })], [error({ subject: "b" })], NEW],
  ["a repaired subject", [error({ subject: "A" })], [error({ subject: "a" })], []],
  ["another member", [error({ pointer: "/e/0/a" })], [error({ pointer: "/e/0/b" })], NEW],
  ["another index", [error({ pointer: "/e/0/a/1" })], [error({ pointer: "/e/12/a/3" })], []],
  ["another document", ...inDocuments("b.json", "c.json"), NEW],
  ["a document with a renewed token", ...inDocuments("https://a.example/m?t=1", "https://a.example/m/?t=2"), []],
  ["a document on another loopback port", ...inDocuments("http://127.0.0.1:1/m", "http://127.0.0.1:22/m"), []],
  ["a document on another public port", ...inDocuments("https://a.example:1/m", "https://a.example:2/m"), NEW],
  [
    "a message with other loopback ports",
    ...inMessages(...[1, 2].map((n) => `http://localhost:${n} https://[::1]:${n}`)),
    [],
  ],
  ["a warning that became an error", [LOWERED], [ERROR], NEW],
  ["an error that became a warning", [ERROR], [LOWERED], []],
  ["an error and a warning in the other order", [ERROR, LOWERED], [LOWERED, ERROR], []],
  ["a note", [NOTE], [NOTE], ["note"]],
  ["a blocking finding", [BLOCKS], [BLOCKS], ["blocks"]],
  ["a blocking finding that may hide anything", [ERROR], [BLOCKS], ["blocks"]],
  ["a blocking finding on the same subject", [error({ subject: "Ab" })], [[BLOCKS, { subject: "aB" }]], ["blocks"]],
  ["a blocking finding on another", [error({ subject: "a" })], [[BLOCKS, { subject: "b" }]], ["blocks", STALE]],
];
for (const [name, accepted, today, left] of changes) {
  Deno.test(`a baseline meets ${name}`, () => {
    const baseline = baselineOf(observed(accepted));
    // Twice, since matching must not use up the entries.
    assert.deepEqual([leftBy(baseline, observed(today)), leftBy(baseline, observed(today))], [left, left]);
  });
}

Deno.test("a baselined error passes the run but not the profile, and a blocking one is counted", () => {
  const baseline = baselineOf(observed([ERROR]));
  const { verdict, profiles, counts } = judge(observed([ERROR]), { baseline });
  assert.deepEqual([verdict, profiles[0].status, counts.baselined.errors], ["pass", "failed", 1]);
  assert.equal(judge(observed([BLOCKS]), { baseline }).counts.unsuppressible, 1);
});

Deno.test("stale entries fail a strict run, unless they are ignored", () => {
  const baseline = baselineOf(observed([ERROR]));
  const { findings } = judge(observed(), { baseline });
  assert.equal(judge(observed(), { baseline, strict: true }).verdict, "fail");
  assert.equal(judge(observed(), { alsoStale: findings, strict: true }).verdict, "fail");
  assert.equal(judge(observed(), { baseline, strict: true, ignored: new Set([STALE]) }).verdict, "pass");
});

Deno.test("entries are stored sorted and counted, without loopback ports", () => {
  const remote = error({ document: "http://localhost:81/m", message: "http://localhost:81/x is dead" });
  const { entries } = baselineOf(observed([[WARNING, { document: "a.json" }], remote, remote]));
  assert.deepEqual(entries.map(({ rule, document, cause, count, isFile }) => [rule, document, cause, count, isFile]), [
    ["error", "http://localhost/m", "http://localhost/x is dead", 2, true],
    ["warning", undefined, "wrong", 1, true],
  ]);
});

Deno.test("an entry that was stored with a port still matches", () => {
  const entry = { target: "a.json", rule: "error", cause: "http://localhost:1 is dead", count: 1 };
  const baseline = new Baseline([entry], targetNames());
  assert.deepEqual(leftBy(baseline, observed(inMessages("http://localhost:2")[0])), []);
});

Deno.test("an update drops what was mended, and keeps what was not verified and other targets", () => {
  const baseline = baselineOf([observed([ERROR, WARNING]), observed([ERROR], { target: "b.json" })]);
  const today = observed([], { unverified: [WARNING] });
  assert.deepEqual(leftBy(baseline, today), [STALE]);
  baseline.apply(baseline.updateFrom(today));
  assert.deepEqual(baseline.entries.map(({ target, rule }) => `${target} ${rule}`), ["a.json warning", "b.json error"]);
});

Deno.test("an update stores no ignored finding, blocking finding or note", () => {
  const { current } = baselineOf([]).updateFrom(observed([ERROR, BLOCKS, NOTE, WARNING]), ["error"]);
  assert.deepEqual(current.map(({ rule }) => rule), ["warning"]);
});

const onPort = (port, faults, unverified) => observed(faults, { target: `http://127.0.0.1:${port}/m`, unverified });

// A row: how the stored target is related, the findings that remain, the entries after an update.
const kinships = [
  ["moved", [STALE], ["2 blocks", "2 error"]],
  ["twin", [], ["1 blocks", "1 error", "1 warning", "2 error"]],
  ["unrelated", ["error"], ["1 blocks", "1 error", "1 warning", "2 error"]],
];
for (const [kinship, left, entries] of kinships) {
  Deno.test(`a baseline meets a target on another port that is ${kinship}`, () => {
    const stored = { target: "http://127.0.0.1:1/m", cause: "wrong", count: 1 };
    const baseline = new Baseline(
      ["error", "warning", "blocks"].map((rule) => ({ ...stored, rule })),
      targetNames(kinship),
    );
    const today = onPort(2, [ERROR], [BLOCKS]);
    assert.deepEqual(leftBy(baseline, today), left);
    baseline.apply(baseline.updateFrom(today));
    assert.deepEqual(baseline.entries.map(({ target, rule }) => `${new URL(target).port} ${rule}`), entries);
  });
}

Deno.test("a target borrows from the related one that explains most, and a clean one from none", () => {
  const stored = [onPort(1, [ERROR]), onPort(2, [ERROR, WARNING]), onPort(3, [WARNING]), onPort(4, []), observed()];
  const baseline = baselineOf(stored, "twin");
  assert.deepEqual(baseline.cleanTargets, ["http://127.0.0.1:4/m"]);
  assert.deepEqual(leftBy(baseline, onPort(5, [ERROR, WARNING])), []);
  assert.deepEqual(leftBy(baseline, onPort(4, [ERROR])), ["error"]);
});

Deno.test("a moved target takes over entries if it is mended, but not if it shares none of its faults", () => {
  const baseline = baselineOf(onPort(1, [ERROR]));
  assert.deepEqual(leftBy(baseline, onPort(2, [])), [STALE]);
  assert.deepEqual(leftBy(baseline, onPort(2, [WARNING])), ["warning"]);
});
