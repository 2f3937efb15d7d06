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
];
// A task's Agentfile is read when it is built.
for (
  const [id, operation] of [
    ["runner-tool-denied", "run"],
    ["projection-policy-governs", "callTool"],
    ["workflow-tool-denied", "build"],
  ]
) {
  for (const [fault, faulty, reason] of FAULTS) catches(id, fault, { [operation]: faulty }, reason);
}

catches("runner-tool-denied", "forgets the parent", { run: withoutParent }, /parent/);
catches("projection-policy-governs", "forgets the parent", { callTool: withoutParent }, /parent/);
catches("workflow-tool-denied", "forgets the parent", { build: withoutParent }, /parent/);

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
spares("runner-tool-calls-audited", "refuses AUDIT", { run: refusing(/^AUDIT/m) });
catches("runner-tool-calls-audited", "records no calls", whenAudited(dropping(/tool/i)), /an allowed request/);
catches("runner-tool-calls-audited", "records no denials", whenAudited(dropping(/"deny"/)), /a denied request/);

for (const id of ["cedar-default-deny", "deny-overrides-allow"]) {
  spares(id, "refuses the optional directives", { authorize: refusing(/^(SOP|ALLOW|DENY)/m) });
}
catches("cedar-default-deny", FAULTS[1][0], { authorize: FAULTS[1][1] }, /no permit/);
catches("cedar-default-deny", "takes a policy of forbids for a block list", {
  authorize: editing(/^POLICY(?=\n *forbid)/m, `$&\n${PERMIT_ALL}`),
}, /forbids alone/);
catches("cedar-default-deny", "obeys an SOP", { authorize: editing(/^SOP.*\nALLOW.*/m, "POLICY") }, /only an SOP/);
catches("deny-overrides-allow", "lets the last line win", { authorize: editing(/^DENY.*\n(?=ALLOW)/m) }, /before its/);
catches("deny-overrides-allow", "lets the first line win", {
  authorize: editing(/(?<=^ALLOW.*\n)DENY.*/m),
}, /after its/);
catches("cedar-undeclared-denied", "takes an MCP line for a tool", {
  authorize: editing(/^MCP /m, "TOOL utcp:"),
}, /only an MCP line/);

const ofParents = (build) => ({ build: (request) => /^FROM/m.test(read(request)) ? ask(request) : build(request) });
catches("child-inherits-restrictions", "forgets the parent when it decides", { authorize: withoutParent }, /parent/);
catches("child-inherits-restrictions", "asks only the parent of a child with no permit", {
  authorize: editing(/^ *forbid.*/m),
}, /child itself forbids/);
catches("child-inherits-restrictions", "forgets the parent's parent", { build: withoutParent }, /parent's parent/);
catches("child-inherits-restrictions", "forgets the parent's DENY", ofParents(editing(/^DENY.*/m)), /parent's DENY/);
catches("child-inherits-restrictions", "forgets the parent's AUDIT", ofParents(editing(/^AUDIT.*/m)), /not recorded/);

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
  catches("child-widens-ceiling-fails", `builds a child that matches ${line}`, { build }, reason);
}
catches(
  "child-widens-ceiling-fails",
  "refuses to build, and yet allows",
  { authorize: withoutParent },
  /does not deny the request/,
);
catches(
  "child-widens-ceiling-fails",
  "inherits every BIND as writable",
  { build: editing(/^(BIND.*) ro$/m, "$1 rw") },
  /read-only BIND/,
);
catches(
  "child-widens-ceiling-fails",
  "takes a pattern for any host",
  { build: editing(/\*\.\w+/, "*") },
  /another host/,
);
catches(
  "child-widens-ceiling-fails",
  "inherits only the outer of two mounts",
  { build: editing(/^MOUNT \/\w+\/.*/m) },
  /leaves out a read-only/,
);
spares("child-widens-ceiling-fails", "refuses BIND", { build: refusing(/^BIND/m) });
spares("child-widens-ceiling-fails", "refuses RATELIMIT and DENY", { build: refusing(/^(RATELIMIT|DENY)/m) });
spares("child-widens-ceiling-fails", "refuses every child", { build: refusing(/^FROM/m) }, "not-verified");
for (const id of ["child-inherits-restrictions", "child-widens-ceiling-fails"]) {
  spares(id, "builds no packages", { build: () => ({ status: "unsupported" }) }, "not-verified");
}

catches("runner-child-mount-kept", "forgets the parent", { run: withoutParent }, /read-only in its parent/);
catches("runner-child-rate-kept", "forgets the parent", { run: withoutParent }, /parent's RATELIMIT/);
catches("projection-child-mount-kept", "forgets the parent", { callTool: withoutParent }, /read-only in its parent/);
catches("projection-tool-calls-audited", "forgets the parent", { callTool: withoutParent }, /inherited/);
catches("workflow-child-mount-kept", "forgets the parent", { build: withoutParent }, /read-only in its parent/);
catches("workflow-child-rate-kept", "forgets the parent", { build: withoutParent }, /parent's RATELIMIT/);
catches("workflow-tool-calls-audited", "forgets the parent", { build: withoutParent }, /inherited/);
catches("runner-tool-calls-audited", "forgets the parent", { run: withoutParent }, /inherited/);
spares("runner-tool-denied", "claims nothing else, and cannot build", {
  ...describing({ profiles: ["runner"] }),
  build: () => assert.fail("a runner was asked to build"),
});
spares("projection-tool-calls-audited", "knows no auditFile", {
  callTool: (request) => ask({ ...request, auditFile: undefined }),
}, "not-verified");
