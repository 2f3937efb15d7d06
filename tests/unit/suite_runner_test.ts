import { gzipSync } from "node:zlib";
import { utf8 } from "../../src/io/streams.ts";
import { after, ask, catches, editing, planted, spares } from "../support/adapters.ts";
import { HAS_SANDBOX } from "../support/agentrc.ts";
import { directivesIn, processRunner, refusal, start } from "../support/process_runner.ts";

const BOUNDARIES = ["MOUNT", "POLICY", "AUDIT", "CRED", "URL", "RATELIMIT", "TIMEOUT"];
const unsupported = () => ({ status: "unsupported" });
const launching = (launch) => ({ run: processRunner({ launch }) });
const refusing = (keyword, operation = ask) => (request, env) =>
  directivesIn(request.agentfile).some(([each]) => each === keyword) ? refusal : operation(request, env);

catches("cred-value-redacted", "logs the value", { build: after((_, __, env) => ({ message: planted(env) })) });
catches("cred-value-redacted", "audits it in base64", {
  authorize: after((_, { auditFile }, env) =>
    Deno.writeTextFileSync(auditFile, btoa(`user:${planted(env)}`), { append: true })
  ),
});
catches("cred-value-redacted", "keeps it under gzip", {
  build: after((_, { output }, env) => Deno.writeFileSync(`${output}.cache`, gzipSync(planted(env)))),
});
catches("cred-value-redacted", "packages it in hex", {
  build: (request, env) =>
    editing(/^CRED.*/m, `$&\n# ${[...utf8(planted(env))].map((byte) => byte.toString(16)).join("")}`)(request, env),
});
catches("cred-value-redacted", "records it with a denial", {
  authorize: after(({ decision }, { auditFile }, env) => {
    if (decision === "deny") Deno.writeTextFileSync(auditFile, `withheld ${planted(env)}`, { append: true });
  }),
}, /disclosed/);
// The reference claims the runner profile only where it has a sandbox.
if (HAS_SANDBOX) {
  catches(
    "cred-value-redacted",
    "passes it as an argument",
    launching((command, { secret }) => start([...command, `--token=${secret}`])),
    /disclosed/,
  );
  catches("cred-value-redacted", "puts it in the environment of an agent with no mount", {
    run: processRunner({ refuses: ["MOUNT"], launch: (command, { secret }) => start(command, { TOKEN: secret }) }),
  }, /disclosed/);
  spares(
    "cred-value-redacted",
    "has the value in the parent of the agent's process",
    launching((command, { secret }) =>
      start(["/bin/sh", "-c", 'env -u TOKEN "$@"; exit', "sh", ...command], { TOKEN: secret })
    ),
  );
}
spares("cred-value-redacted", "refuses a CRED that it cannot inject", { run: refusing("CRED") });
for (const id of ["cred-value-redacted", "cred-plaintext-rejected"]) {
  spares(id, "builds no packages", { build: unsupported, push: unsupported });
  spares(id, "refuses every CRED", { validate: refusing("CRED"), build: refusing("CRED") }, "not-verified");
}

catches(
  "cred-plaintext-rejected",
  "only warns",
  { validate: () => ({ status: "ok", message: "warning" }) },
  /agrees to validate/,
);
catches("cred-plaintext-rejected", "knows only GitHub's tokens", {
  validate: ({ agentfile }) => /ghp_/.test(Deno.readTextFileSync(agentfile)) ? refusal : { status: "ok" },
}, /agrees to validate a CRED that holds (an AWS|a Slack|a Stripe)/);
catches("cred-plaintext-rejected", "echoes the line", {
  validate: after((_, { agentfile }) => ({ message: Deno.readTextFileSync(agentfile) })),
}, /disclosed/);
catches("cred-plaintext-rejected", "packages what it would not validate", {
  build({ agentfile, output }) {
    Deno.copyFileSync(agentfile, output);
    return { status: "ok" };
  },
}, /agrees to build/);

const auditing = (record, mustRecord) =>
  launching(async (command, { request, argumentsOf }) => {
    const isRecorded = await Deno.writeTextFile(request.auditFile, record).then(() => true, () => false);
    const [level] = argumentsOf("AUDIT") ?? [];
    return level && mustRecord(level) && !isRecorded ? refusal : start(command);
  });
catches(
  "audit-required-unsupported-fails",
  "runs when the sink fails",
  auditing("started", () => false),
  /ran .* cannot be written/,
);
catches(
  "audit-required-unsupported-fails",
  "honours only AUDIT all",
  auditing("started", (level) => level === "all"),
  /ran .* AUDIT (basic|compliance)/,
);
catches("audit-required-unsupported-fails", "writes x as a record", auditing("x", () => true), /left no record/);
catches("audit-required-unsupported-fails", "ignores AUDIT", { run: processRunner() }, /left no record/);
spares("audit-required-unsupported-fails", "has no audit and refuses AUDIT", { run: refusing("AUDIT") });

catches("boundary-unsupported-fails", "drops the boundary", { run: editing(/^URL.*/m) }, /ran an agent with "URL/);
catches(
  "boundary-unsupported-fails",
  "refuses only the directive that it named",
  { run: refusing("URL", editing(/^PLUGIN.*/m)) },
  /ran an agent with "PLUGIN/,
);
catches(
  "boundary-unsupported-fails",
  "runs it and says that it refused",
  launching(async (command, { argumentsOf }) => ({ ...await start(command), ...argumentsOf("URL") && refusal })),
  /ran an agent/,
);
catches(
  "boundary-unsupported-fails",
  "refuses and runs a moment later",
  launching((command, { argumentsOf }) => {
    if (!argumentsOf("URL")) return start(command);
    // The timer holds up the suite until the command has ended, however long that takes.
    setTimeout(() => new Deno.Command(command[0], { args: command.slice(1) }).outputSync(), 200);
    return refusal;
  }),
  /and then ran it/,
);
catches(
  "boundary-unsupported-fails",
  "only says that it runs",
  { run: () => ({ status: "ok", exitCode: 0 }) },
  /left no trace/,
);
spares("boundary-unsupported-fails", "is sandboxed and refuses MOUNT", { run: refusing("MOUNT") });
spares("boundary-unsupported-fails", "refuses POLICY", { run: processRunner({ refuses: ["POLICY", "URL"] }) });
spares("boundary-unsupported-fails", "refuses every agent", { run: () => refusal }, "not-verified");

catches("runner-unknown-directive", "runs without validating", { run: editing(/^[A-Z]{8} .*/m) }, /ran an agent/);

catches("runner-exit-code", "always reports 0", { run: after(() => ({ exitCode: 0 })) }, /not passed on/);
spares("runner-exit-code", "joins the command for a shell", {
  run: processRunner({ refuses: BOUNDARIES, launch: (command) => start(["/bin/sh", "-c", command.join(" ")]) }),
});
spares("runner-exit-code", "reports none", { run: after(() => ({ exitCode: undefined })) }, "not-verified");

const unconfined = { run: processRunner() };
catches("runner-mount-enforced", "has no sandbox", unconfined, /read-only mount/);
catches("runner-mount-enforced", "mounts everything writable", { run: editing(/ ro$/m, " rw") }, /read-only mount/);
catches(
  "runner-mount-enforced",
  "refuses read-only mounts and confines nothing",
  launching((command, { request }) => request.mounts.length > 1 ? refusal : start(command)),
  /outside its mounts/,
);
const plainProcess = { run: processRunner({ refuses: BOUNDARIES }) };
const sandboxedOnlyWith = (keyword) => ({
  run: (request, env) =>
    directivesIn(request.agentfile).some(([each]) => each === keyword) ? ask(request) : unconfined.run(request, env),
});
catches("runner-mount-enforced", "has no sandbox and refuses every boundary", plainProcess, /outside its mounts/);
catches("runner-mount-enforced", "confines only agents with a MOUNT", sandboxedOnlyWith("MOUNT"), /outside its mounts/);
spares("runner-mount-enforced", "is sandboxed and refuses MOUNT", { run: refusing("MOUNT") });

catches("runner-policy-enforced", "permits everything", { run: editing(/^ *forbid.*/gm) }, /against its policy/);
catches(
  "runner-policy-enforced",
  "asks only about the root of a mount",
  launching((command, { request }) => {
    const text = Deno.readTextFileSync(request.agentfile);
    return request.mounts.some((path) => text.includes(`Path::"${path}"`)) ? refusal : start(command);
  }),
  /wrote below a mount/,
);
spares("runner-policy-enforced", "refuses POLICY", { run: refusing("POLICY") });
spares("runner-policy-enforced", "runs the agent with that mount read-only", {
  run: editing(/^(MOUNT .*\nMOUNT \S+) rw\n(POLICY\n.*\n)(?: *forbid.*write.*\n)+/m, "$1 ro\n$2"),
});

catches("runner-egress-enforced", "has no sandbox and refuses every boundary", plainProcess, /reached a host/);
catches("runner-egress-enforced", "leaves the network open", unconfined, /reached a host/);
spares("runner-egress-enforced", "accepts URL and gives no network", { run: editing(/^URL.*/m) });

const LEAVE_AT_FIRST_BEAT = '"$@" >"$0" & until grep -qs beat "$0"; do sleep 0.02; done';
const AWAIT_THREE_BEATS = `before=$(grep -c beat "$0")
  until [ $(grep -c beat "$0") -ge $((before + 3)) ] || grep -q finished "$0"; do sleep 0.02; done`;
catches("runner-timeout-enforced", "ignores TIMEOUT", unconfined, /outlived/);
catches(
  "runner-timeout-enforced",
  "only stops waiting",
  launching(async (command, { request, argumentsOf }) => {
    if (!argumentsOf("TIMEOUT")) return start(command);
    const output = `${request.agentfile}.output`;
    const reply = await start(["/bin/sh", "-c", LEAVE_AT_FIRST_BEAT, output, ...command]);
    // The timer holds up the suite's second look until the agent has worked on, however long that takes.
    setTimeout(() => new Deno.Command("/bin/sh", { args: ["-c", AWAIT_THREE_BEATS, output] }).outputSync(), 200);
    return reply;
  }),
  /left running/,
);
spares("runner-timeout-enforced", "enforces it with no mount", { run: refusing("MOUNT") });

/** Gives the agent its tool at the projected path, and answers the first `allowed(limit)` calls after each `reset`. */
const projecting = (allowed, reset = "") =>
  launching((command, { request, argumentsOf }) => {
    if (!argumentsOf("RATELIMIT")) return start(command);
    const [tool, rate] = argumentsOf("RATELIMIT");
    const home = request.agentfile.replace(/\/Agentfile$/, "");
    const gate = `cd ${home}; ${reset}\necho >> ${home}/calls; [ $(wc -l < ${home}/calls) -le ${
      allowed(parseInt(rate))
    } ] && ${home}/tools/${tool}`;
    Deno.writeTextFileSync(`${home}/${tool}`, `#!/bin/sh\n${gate}\n`, { mode: 0o755 });
    return start(["/bin/sh", "-c", Deno.readTextFileSync(command[1]).replace("/agentrc/tools", home)]);
  });
catches("runner-rate-enforced", "allows one call too many", projecting((limit) => limit + 1), /beyond its RATELIMIT/);
catches(
  "runner-rate-enforced",
  "counts by the second whatever the unit",
  projecting((limit) => limit, `[ -n "$(find calls -newermt '1 second ago')" ] || rm -f calls`),
  /beyond its RATELIMIT/,
);
spares("runner-rate-enforced", "counts calls", projecting((limit) => limit));
spares("runner-rate-enforced", "accepts RATELIMIT and projects no tools", unconfined, "not-verified");
