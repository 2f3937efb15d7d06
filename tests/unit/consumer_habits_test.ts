import assert from "node:assert/strict";
import { assessClient } from "../../src/ard/consumer/client/assess_client.ts";
import { assessReader } from "../../src/ard/consumer/reader/assess.ts";
import { exitFailure } from "../../src/io/shell.ts";
import { utf8 } from "../../src/io/streams.ts";

/** Runs `program` in place of a command that always exits with 0, and prints what it returns. */
const optionsFor = (rule, program) => ({
  timeoutSeconds: 60,
  only: new Set([rule]),
  async run(address) {
    const printed = await program(address);
    return { ending: "exited", exitCode: 0, stdout: utf8(printed), stderr: utf8(""), printed };
  },
});
const outcomeOf = ({ checks }, id) => checks.find(({ rule }) => rule.id === id).outcome;

async function bareOutcome(print) {
  const rule = "client-bare-result";
  const options = optionsFor(rule, async (base) => {
    const headers = { "content-type": "application/json" };
    const reply = await fetch(`${base}/search`, { method: "POST", headers, body: '{"query":{"text":"tides"}}' });
    return print((await reply.json()).results);
  });
  return outcomeOf(await assessClient("{registry}", options), rule);
}

Deno.test("a client that refuses a page does not pass by quoting the bare result", async () => {
  const outcome = await bareOutcome((results) => {
    const bare = results.find(({ displayName }) => !displayName);
    return JSON.stringify(bare ? { error: `no displayName in ${bare.identifier}` } : results);
  });
  assert.equal(outcome, "failed");
});

Deno.test("a client may print only its first result", async () => {
  assert.equal(await bareOutcome(([first]) => first.identifier), "passed");
});

Deno.test("a consumer may fetch every artifact before it prints", async () => {
  const rule = "consumer-unknown-type";
  const options = optionsFor(rule, async (site) => {
    const { entries } = await (await fetch(`${site}/.well-known/ard.json`)).json();
    for (const { url, type } of entries) {
      const reply = await fetch(url);
      const text = await reply.text();
      if (!reply.ok || reply.headers.get("content-type") !== type) return `cannot load ${url}`;
      if (type.endsWith("+json")) JSON.parse(text);
      else assert.match(text, /^---\nname: /);
    }
    return JSON.stringify(entries);
  });
  assert.equal(outcomeOf(await assessReader("{site}", options), rule), "passed");
});

Deno.test("a failure is told by the last line that has words, and not by the box around it", () => {
  const log = utf8("╭─ Error ─────────╮\n│ no displayName      │\n╰─────────────────╯\n");
  assert.equal(exitFailure(2, log), "it exited with 2: no displayName");
});
