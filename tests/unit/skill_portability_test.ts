import assert from "node:assert/strict";
import { checkBytes } from "../support/artifact.ts";

async function findingsFor(lines) {
  const text = `---\nname: deploy\ndescription: Ships a release.\n${lines}\n---\nSteps.\n`;
  return (await checkBytes(text, { type: "application/agent-skills+md" })).findings;
}

Deno.test("a key that agents act on gets a note, and no advice to move it", async () => {
  for (const line of ["disable-model-invocation: true", "user-invocable: false", "context: fork", "triggers:\n- go"]) {
    const findings = await findingsFor(line);
    assert.deepEqual(findings.map(({ severity, fix }) => [severity, fix]), [["note", undefined]], line);
  }
});

Deno.test("the warning about other keys leaves out those that agents act on, and keeps its cause", async () => {
  const findings = await findingsFor("disable-model-invocation: true\nauthor: me");
  assert.deepEqual(findings.map(({ severity }) => severity).sort(), ["note", "warning"]);
  const { message, fix, cause, place } = findings.find(({ severity }) => severity === "warning");
  assert.doesNotMatch(message + fix, /disable-model/);
  assert.match(fix, /only if it merely describes.*stops working/);
  assert.equal(place.line, 5);
  assert.equal(
    cause,
    'the front matter has the keys "disable-model-invocation" and "author", which the reference validator rejects',
  );
});

Deno.test("a misspelt key is renamed, never moved", async () => {
  for (const key of ["disable_model_invocation", "disableModelInvocation", "disable-model-invokation"]) {
    assert.equal((await findingsFor(`${key}: true`))[0].fix, `rename "${key}" to "disable-model-invocation"`);
  }
  assert.doesNotMatch((await findingsFor("mode: fast"))[0].fix, /rename/);
});

Deno.test("settings nested in metadata are not to be flattened if an agent reads them", async () => {
  const [{ fix }] = await findingsFor("metadata:\n  runner:\n    needs: git");
  assert.match(fix, /unless an agent reads/);
});
