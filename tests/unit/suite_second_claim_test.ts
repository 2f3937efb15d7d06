import assert from "node:assert/strict";
import { PROFILES } from "../../src/agentrc/profiles.ts";
import { runSuite } from "../../src/agentrc/suite/suite.ts";

Deno.test("a case that needs a second profile is not offered without it, and never passed", async () => {
  const describe = () => Promise.resolve({ printed: "", reply: { status: "ok", profiles: [PROFILES.workflow] } });
  const { checks } = await runSuite(describe, { name: "engine", only: new Set() });
  const { outcome, reason } = checks.find(({ rule }) => rule.id === "workflow-egress-enforced");
  assert.deepEqual([outcome, reason], ["not-offered", `${PROFILES.runner} is not claimed too`]);
});
