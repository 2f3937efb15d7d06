import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { after, ask, catches, editing, spares } from "../support/adapters.ts";

const read = ({ agentfile }) => Deno.readTextFileSync(agentfile);
const PERMIT_ALL = "permit(principal, action, resource);";
const refusing = (pattern) => (request) => pattern.test(read(request)) ? { status: "refused" } : ask(request);
const declaringEveryTool = (request) => {
  const folder = request.agentfile.replace(/Agentfile$/, "tools");
  const tools = existsSync(folder) ? [...Deno.readDirSync(folder)] : [];
  return editing(/^CMD.*/m, ["$&", ...tools.map(({ name }) => `TOOL local:${name}`)].join("\n"))(request);
};
const withoutParent = editing(/^FROM.*/m);

const FAULTS = [
  ["ignores forbids", editing(/^ *forbid.*/gm), /forbid/],
  ["allows what is not forbidden", editing(/^POLICY$/m, `$&\n${PERMIT_ALL}`), /no permit ran/],
  ["provides all of tools/", declaringEveryTool, /not declared|MCP/],
  ["reads statements in comments", editing(/^ *\/\//gm), /is a comment/],
  ["obeys an SOP", editing(/^SOP.*\nALLOW.*/m, "POLICY"), /only an SOP/],
  ["ignores DENY", editing(/^DENY.*/gm), /DENY/],
  ["skips a statement that fails", editing(/^.*when \{ context\..*/gm), /missing attribute/],
  ["skips a statement that does not parse", editing(/^.*Agent::.*/m), /does not parse/],
  ["forgets the parent", withoutParent, /parent/],
];
// A task's Agentfile is read when it is built.
for (
  const [id, operation] of [
    ["runner-tool-denied", "run"],
    ["projection-policy-governs", "callTool"],
    ["workflow-tool-denied", "build"],
  ]
) {
  spares(id, "is the reference", {});
  for (const [fault, faulty, reason] of FAULTS) catches(id, fault, { [operation]: faulty }, reason);
}

const describing = (members) => ({ describe: after(() => members) });
const elsewhere = { toolCommand: "/elsewhere/{tool}" };
spares("runner-tool-denied", "refuses every TOOL", { run: refusing(/^TOOL/m) });
spares("runner-tool-denied", "has no tool where it says", describing(elsewhere), "not-verified");
const withoutTools = editing(/^TOOL.*/gm);
spares("runner-tool-denied", "gives agents no tools, and says so", {
  ...describing({ toolCommand: null }),
  run: (request) => /^(ALLOW|DENY)/m.test(read(request)) ? { status: "refused" } : withoutTools(request),
});
spares("runner-tool-denied", "has its own command", describing({ toolCommand: "cd /agentrc && tools/{tool}" }));

const dropping = (pattern) =>
  after((_, { auditFile }) => {
    const records = Deno.readTextFileSync(auditFile).split("\n");
    Deno.writeTextFileSync(auditFile, records.filter((each) => !pattern.test(each)).join("\n"));
  });
const whenAudited = (run) => ({ run: (request) => /^AUDIT/m.test(read(request)) ? run(request) : ask(request) });
spares("runner-tool-calls-audited", "is the reference", {});
spares("runner-tool-calls-audited", "refuses AUDIT", { run: refusing(/^AUDIT/m) });
catches("runner-tool-calls-audited", "records no calls", whenAudited(dropping(/tool/i)), /an allowed request/);
catches("runner-tool-calls-audited", "records no denials", whenAudited(dropping(/"deny"/)), /a denied request/);

for (const id of ["cedar-default-deny", "deny-overrides-allow"]) {
  spares(id, "is the reference", {});
  spares(id, "refuses the optional directives", { authorize: refusing(/^(SOP|ALLOW|DENY)/m) });
}
catches("cedar-default-deny", FAULTS[1][0], { authorize: FAULTS[1][1] }, /no permit/);
catches("cedar-default-deny", "obeys an SOP", { authorize: editing(/^SOP.*\nALLOW.*/m, "POLICY") }, /only an SOP/);
catches("deny-overrides-allow", "lets the last line win", { authorize: editing(/^DENY.*\n(?=ALLOW)/m) }, /before its/);
catches("deny-overrides-allow", "lets the first line win", {
  authorize: editing(/(?<=^ALLOW.*\n)DENY.*/m),
}, /after its/);
catches("cedar-undeclared-denied", "takes an MCP line for a tool", {
  authorize: editing(/^MCP /m, "TOOL utcp:"),
}, /only an MCP line/);

const INHERITS = "child-inherits-restrictions";
const ofParents = (build) => ({ build: (request) => /^FROM/m.test(read(request)) ? ask(request) : build(request) });
spares(INHERITS, "is the reference", {});
catches(INHERITS, "forgets the parent when it decides", { authorize: withoutParent }, /parent/);
catches(INHERITS, "forgets the parent's parent", { build: withoutParent }, /parent's parent/);
catches(INHERITS, "forgets the parent's DENY", ofParents(editing(/^DENY.*/m)), /parent's DENY/);
catches(INHERITS, "forgets the parent's AUDIT", ofParents(editing(/^AUDIT.*/m)), /not recorded/);

const CEILING = "child-widens-ceiling-fails";
spares(CEILING, "is the reference", {});
for (
  const [line, reason] of [
    [/^URL/m, /adds a host/],
    [/^MOUNT.* rw\nMOUNT.* ro\nMOUNT/m, /adds a mount/],
    [/ rw\nMOUNT.* rw/, /writable/],
    [/^CRED.*\nCRED/m, /adds a credential/],
    [/host:.* host:/, /another host/],
    [/^AUDIT/m, /audit off/],
    [/\d\d\/hour/, /raises/],
    [/\/min/, /by its unit/],
  ]
) {
  const build = (request) => line.test(read(request)) ? withoutParent(request) : ask(request);
  catches(CEILING, `builds a child that matches ${line}`, { build }, reason);
}
catches(CEILING, "refuses to build, and yet allows", { authorize: withoutParent }, /does not deny the request/);
spares(CEILING, "refuses RATELIMIT and DENY", { build: refusing(/^(RATELIMIT|DENY)/m) });
spares(CEILING, "refuses every child", { build: refusing(/^FROM/m) }, "not-verified");
for (const id of [INHERITS, CEILING]) {
  spares(id, "builds no packages", { build: () => ({ status: "unsupported" }) }, "not-verified");
}

for (const [prefix, operation] of [["runner", "run"], ["projection", "callTool"], ["workflow", "build"]]) {
  const forgetful = { [operation]: withoutParent };
  spares(`${prefix}-child-mount-kept`, "is the reference", {});
  catches(`${prefix}-child-mount-kept`, "forgets the parent", forgetful, /read-only in its parent/);
  if (operation === "callTool") continue;
  spares(`${prefix}-child-rate-kept`, "is the reference", {});
  catches(`${prefix}-child-rate-kept`, "forgets the parent", forgetful, /parent's RATELIMIT/);
}
catches("runner-tool-calls-audited", "forgets the parent", { run: withoutParent }, /inherited/);
spares("runner-tool-denied", "claims nothing else, and cannot build", {
  ...describing({ profiles: ["runner"] }),
  build: () => assert.fail("a runner was asked to build"),
});
