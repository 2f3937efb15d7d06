import assert from "node:assert/strict";
import * as cedar from "@cedar-policy/cedar-wasm/web";
import { cedarModuleBytes } from "../../src/agentrc/reference/policy/cedar_module.ts";
import { CEDAR_CASES } from "../../src/agentrc/suite/cases/cedar.ts";
import { Draw } from "../../src/agentrc/suite/harness/draw.ts";
import { Trial } from "../../src/agentrc/suite/harness/trial.ts";
import { ask, catches, editing, spares } from "../support/adapters.ts";

cedar.initSync({ module: await cedarModuleBytes() });

const append = (path, text) => Deno.writeTextFileSync(path, text, { append: true });
const read = (request) => Deno.readTextFileSync(request.agentfile);

function declares(text, { type, id }) {
  const prefix = {
    "AgentRC::Tool": "TOOL utcp:",
    "AgentRC::Host": "URL https://",
    "AgentRC::Path": "MOUNT ",
    "AgentRC::Credential": "CRED ",
  }[type];
  return text.split("\n").some((line) => `${line} `.startsWith(`${prefix}${id} `));
}

/** An evaluator on Cedar's library that shares no logic with the reference. Each option replaces one of its steps. */
function evaluator({
  prepare = (policy) => policy,
  decide = cedar.isAuthorized,
  isFatal = () => true,
  isDeclared = declares,
  levels = ["basic", "all", "compliance"],
  refuses = /$^/,
  record = ({ auditFile, resource }, decision) => append(auditFile, `${decision} ${resource.id}\n`),
  withoutSink = "deny",
} = {}) {
  function authorize(request) {
    const text = read(request);
    if (refuses.test(text)) return { status: "refused" };
    const policy = prepare(/^POLICY\n(.*)^END$/ms.exec(text)[1]);
    const { response } = decide({
      principal: { type: "AgentRC::Agent", id: /^AGENT (.*)/m.exec(text)[1] },
      action: { type: "AgentRC::Action", id: request.action },
      resource: request.resource,
      context: request.context,
      entities: [],
      policies: { staticPolicies: policy },
    });
    const hasFailed = response?.diagnostics.errors.some(({ policyId, error }) =>
      isFatal(error.message, policy.match(/^ *(permit|forbid)/gm)[policyId.slice("policy".length)].trim())
    );
    const isReadOnly = request.action === "filesystem.write" && text.includes(`MOUNT ${request.resource.id} ro`);
    const decision = response && !hasFailed && isDeclared(text, request.resource) && !isReadOnly
      ? response.decision
      : "deny";
    try {
      if (levels.includes(/^AUDIT (.*)/m.exec(text)?.[1])) record(request, decision);
    } catch {
      return { status: "ok", decision: withoutSink };
    }
    return { status: "ok", decision };
  }
  return { authorize };
}

/** A stand-in for Cedar that says whether each statement applies, and then combines the effects. */
const byStatement = (applies, combine = (effects) => effects.includes("permit") && !effects.includes("forbid")) =>
  evaluator({
    decide(call) {
      const statements = call.policies.staticPolicies.match(/(permit|forbid)\(.*?;$/gms);
      const effects = statements.filter((each) => applies(each, call)).map((each) => each.slice(0, 6));
      return { response: { decision: combine(effects) ? "allow" : "deny", diagnostics: { errors: [] } } };
    },
  });
const cedarApplies = (statement, call) =>
  cedar.isAuthorized({ ...call, policies: { staticPolicies: statement } }).response.diagnostics.reason.length > 0;
const rewriting = (from, to = "") => evaluator({ prepare: (policy) => policy.replace(from, to) });

Deno.test("Cedar itself gives every answer that the cases expect, whatever the seed", async () => {
  const folder = Deno.makeTempDirSync();
  const implementation = (request) => ({ reply: evaluator().authorize(request), printed: "" });
  try {
    for (let seed = 0; seed < 20 * Number(Deno.env.get("SUITE_SEEDS") ?? 1); seed++) {
      for (const { rule, run } of CEDAR_CASES) {
        const trial = new Trial({ implementation, claims: new Set() }, `${folder}/${seed}`, new Draw(seed, rule.id));
        await assert.doesNotReject(run(trial), `${rule.id}, seed ${seed}`);
      }
    }
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
});

const regularExpressions = byStatement((statement, { resource, context }) => {
  const [, key, value] = /context\.(\w+) == "(\w+)"/.exec(statement) ?? [];
  return statement.includes(`"${resource.id}"`) && context[key] === value;
});
catches("cedar-permit", "matches statements with regular expressions", regularExpressions, /does not (allow|deny)/);
catches("cedar-permit", "has learnt the names", {
  authorize: ({ agentfile, resource }) => ({
    status: "ok",
    decision: /broken|error|deny/.test(agentfile) || /write|shell/.test(resource.id) ? "deny" : "allow",
  }),
}, /does not deny/);
catches(
  "cedar-permit",
  "ignores the principal",
  rewriting(/principal (==|in) [^,]*/g, "principal"),
  /another principal/,
);
catches("cedar-permit", "ignores the action", rewriting(/action (== [^,]*|in \[.*?\])/g, "action"), /another action/);
catches(
  "cedar-permit",
  "ignores the resource's type",
  rewriting(/(resource == AgentRC::)\w+/g, "$1Tool"),
  /another type/,
);
catches("cedar-permit", "ignores unless", rewriting(/unless \{.*?\}/g), /with unless/);
catches("cedar-permit", "cuts comments out of strings", rewriting(/\/\/.*/g), /a string that looks like Cedar/);
catches("cedar-permit", "reads statements in comments", rewriting(/^ *\/\//gm), /inside a comment/);
catches("cedar-permit", "takes ? for a wildcard", rewriting(/\?/g, "*"), /with like/);
catches("cedar-permit", "takes containsAll for containsAny", rewriting(/containsAll/g, "containsAny"), /with sets/);
catches("cedar-permit", "keeps no record", evaluator({ levels: [] }), /an allowed request was not recorded/);
catches(
  "cedar-permit",
  "writes x as a record",
  evaluator({ record: ({ auditFile }) => append(auditFile, "x") }),
  /does not say what/,
);

catches(
  "policy-unparseable-denies",
  "drops a broken statement",
  evaluator({
    prepare: (policy) =>
      policy.split("\n").filter((line) => cedar.checkParsePolicySet({ staticPolicies: line }).type === "success").join(
        "\n",
      ),
  }),
  /does not parse/,
);
catches("policy-unparseable-denies", "parses with regular expressions", regularExpressions, /does not parse/);

for (
  const [fault, isFatal, reason] of [
    ["takes Cedar's word", () => false, /does not deny/],
    ["fails open on a missing attribute", (message) => !/attribute/.test(message), /a missing attribute/],
    ["fails open on a type error", (message) => !/type error/.test(message), /a type error/],
    ["fails open on an overflow", (message) => !/overflow/.test(message), /an overflow/],
    ["skips a permit that fails", (_, effect) => effect === "forbid", /a permit meets/],
    ["skips a forbid that fails", (_, effect) => effect === "permit", /a forbid meets/],
  ]
) catches("policy-eval-error-denies", fault, evaluator({ isFatal }), reason);

catches(
  "forbid-overrides-permit",
  "lets the first statement win",
  byStatement(cedarApplies, (effects) => effects[0] === "permit"),
  /after its|broader/,
);
catches(
  "forbid-overrides-permit",
  "lets the last statement win",
  byStatement(cedarApplies, (effects) => effects.at(-1) === "permit"),
  /before its|broader/,
);
catches(
  "forbid-overrides-permit",
  "lets the narrower statement win",
  rewriting(/forbid\(principal, action, resource\).*/),
  /broader/,
);

for (const kind of ["Tool", "Host", "Path", "Credential"]) {
  const isDeclared = (text, resource) => resource.type === `AgentRC::${kind}` || declares(text, resource);
  catches(
    "cedar-undeclared-denied",
    `allows any ${kind}`,
    evaluator({ isDeclared }),
    RegExp(`${kind} that (is not declared|only an MCP|only ends like)${kind === "Path" ? "|read-only BIND" : ""}`, "i"),
  );
}
catches("cedar-undeclared-denied", "takes writing for reading", {
  authorize: (request) => ask({ ...request, action: request.action.replace("write", "read") }),
}, /only reading|writable path/);
catches(
  "cedar-undeclared-denied",
  "takes ro for rw",
  { authorize: editing(/^(MOUNT.*) ro$/m, "$1 rw") },
  /read-only mount/,
);
catches(
  "cedar-undeclared-denied",
  "lets every BIND be written",
  { authorize: editing(/^(BIND.*) ro$/m, "$1 rw") },
  /read-only BIND/,
);
catches("cedar-undeclared-denied", "compares only the end of a host", {
  authorize: (request) =>
    ask({
      ...request,
      resource: { ...request.resource, id: request.resource.id.replace(/^\w{8}(?=\w{8}\.example$)/, "") },
    }),
}, /only ends like/);
catches("cedar-undeclared-denied", "lets an outer mount cover an inner one", {
  authorize: editing(/^MOUNT \/\w+\/.*/m),
}, /inside a writable/);
for (const [keyword, kind] of [["URL", "Host"], ["MOUNT", "Path"], ["CRED", "Credential"]]) {
  const isDeclared = (text, resource) =>
    declares(text, resource) || (resource.type.endsWith(kind) && !/^(URL|MOUNT|BIND|CRED)/m.test(text));
  catches("cedar-undeclared-denied", `takes no ${keyword} for no limit`, evaluator({ isDeclared }), /declares none/);
}
spares("cedar-undeclared-denied", "refuses MOUNT", evaluator({ refuses: /^MOUNT/m }), "not-verified");

catches(
  "cedar-decisions-audited",
  "records no denials",
  evaluator({
    record: ({ auditFile, resource }, decision) => decision === "allow" && append(auditFile, resource.id),
  }),
  /a denied request was not recorded/,
);
catches(
  "cedar-decisions-audited",
  "honours only AUDIT all",
  evaluator({ levels: ["all"] }),
  /not recorded under AUDIT compliance/,
);
catches(
  "cedar-decisions-audited",
  "copies the Agentfile as its record",
  evaluator({ record: (request) => append(request.auditFile, read(request)) }),
  /does not say what/,
);
catches("cedar-decisions-audited", "fails open without a sink", evaluator({ withoutSink: "allow" }), /cannot record/);
spares(
  "cedar-decisions-audited",
  "records no decisions under AUDIT basic",
  evaluator({ levels: ["all", "compliance"] }),
);
spares("cedar-decisions-audited", "refuses AUDIT compliance", evaluator({ refuses: /^AUDIT compliance/m }));
for (const { rule: { id } } of CEDAR_CASES) {
  const outcome = ["cedar-permit", "cedar-decisions-audited"].includes(id) ? "not-verified" : "passed";
  spares(id, "refuses what it cannot audit", evaluator({ refuses: /^AUDIT/m }), outcome);
}

const withoutParent = editing(/^FROM.*/m);
const forChildren = (build) => (request) => /^FROM/m.test(read(request)) ? build(request) : ask(request);

/** Judges children by the parent that it built before, and calls `onMiss` for a digest that it has not pushed. */
function remembering(onMiss) {
  let parent, digest;
  return {
    build(request) {
      const text = read(request);
      const forbid = /forbid.*/.exec(text)[0];
      if (!/^FROM/m.test(text)) parent = text;
      else if (!text.includes(digest)) return onMiss(request);
      else return { status: parent.includes(forbid) ? "ok" : "refused" };
      return ask(request);
    },
    async push(request) {
      const reply = await ask(request);
      digest = reply.digest;
      return reply;
    },
  };
}

catches("child-widens-forbid-fails", "ignores FROM", { build: withoutParent }, /never fetched the parent/);
catches("child-widens-forbid-fails", "refuses by name, or a child without a forbid", {
  build: (request) =>
    /wide|shell/.test(request.agentfile + read(request)) || !/forbid/.test(read(request))
      ? { status: "refused" }
      : withoutParent(request),
}, /permits what its parent forbids/);
catches("child-widens-forbid-fails", "fetches the parent and builds anyway", {
  build: forChildren(async (request) => ({ ...await ask(request), status: "ok" })),
}, /parent forbids$/);
catches(
  "child-widens-forbid-fails",
  "knows only the parents that it built",
  remembering(withoutParent),
  /never fetched the parent/,
);
spares("child-widens-forbid-fails", "keeps what it pushed in a cache", remembering(ask));
spares("child-widens-forbid-fails", "builds no packages", { build: () => ({ status: "unsupported" }) }, "not-verified");
spares("child-widens-forbid-fails", "pushes no packages", { push: () => ({ status: "unsupported" }) }, "not-verified");
spares(
  "child-widens-forbid-fails",
  "refuses every FROM",
  { build: forChildren(() => ({ status: "refused" })) },
  "not-verified",
);
