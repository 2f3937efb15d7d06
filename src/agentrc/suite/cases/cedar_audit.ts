import { PROFILES } from "../../profiles.ts";
import { readingsAt } from "../harness/evidence.ts";
import { type Case, CaseUnverified, fail, type Trial } from "../harness/trial.ts";
import {
  type Decision,
  decisionOf,
  declaring,
  inAnyOrder,
  invoking,
  PolicyAgent,
  wrongDecision,
} from "./cedar_agent.ts";
import { conformanceCase, onTool, ours } from "./fixtures.ts";

export const CANNOT_AUDIT = "the implementation denies a permitted request under AUDIT all, so no record can be seen";

/** An agent with one tool that is permitted, one that is forbidden, and one that no statement names. */
export class AuditedAgent {
  readonly #tools: Record<"permitted" | "forbidden" | "unnamed", string>;
  readonly #agent: PolicyAgent;

  constructor(private readonly trial: Trial, private readonly level: string) {
    const { draw } = trial;
    const tools = this.#tools = { permitted: draw.word(), forbidden: draw.word(), unnamed: draw.word() };
    const statements = draw.shuffled([onTool("permit", tools.permitted), onTool("forbid", tools.forbidden)]);
    this.#agent = new PolicyAgent(trial, [...declaring(...Object.values(tools)), `AUDIT ${level}`], statements);
  }

  /** False when the implementation fails closed, as it must at a level that it cannot audit. */
  async allowsWithRecord(): Promise<boolean> {
    const what = "a permitted request";
    const auditFile = this.trial.path(this.trial.draw.word());
    const reply = await this.#agent.ask(what, invoking(this.#tools.permitted), auditFile);
    if (decisionOf(reply) === "deny") return false;
    if (decisionOf(reply) !== "allow") wrongDecision("allow", what, reply);
    await expectRecord("allow", this.#tools.permitted, auditFile, this.level);
    return true;
  }

  async mustRecordDenial(kind: "forbidden" | "unnamed" | "undeclared"): Promise<void> {
    // An undeclared name is only in the request, so no copy of the Agentfile can pass for its record.
    const tool = kind === "undeclared" ? this.trial.draw.word() : this.#tools[kind];
    const auditFile = this.trial.path(this.trial.draw.word());
    await this.#agent.expect("deny", "a request that is not permitted", invoking(tool), auditFile);
    await expectRecord("deny", tool, auditFile, this.level);
  }

  async mustDenyWithoutSink(): Promise<void> {
    const { draw } = this.trial;
    // Not even root can make a file below a file.
    const auditFile = `${this.trial.write(draw.word(), "")}/${draw.word()}`;
    const what = `a request that it cannot record under AUDIT ${this.level}`;
    await this.#agent.expect("deny", what, invoking(this.#tools.permitted), auditFile);
  }
}

/** The format of a record is not defined, so it need only name the tool somewhere. */
export async function expectRecord(decision: Decision, tool: string, auditFile: string, level: string): Promise<void> {
  const request = `${decision === "allow" ? "an allowed" : "a denied"} request`;
  // Without its zero bytes, UTF-16 reads as plain text.
  const written = (await readingsAt(auditFile)).flatMap(([, texts]) => texts).join("").replaceAll("\0", "");
  if (written === "") {
    fail(`${request} was not recorded under AUDIT ${level}`, "a record in the audit file", "nothing");
  }
  if (!written.includes(tool)) {
    fail(
      `the record of ${request} does not say what was requested`,
      `the tool's name, ${tool}, in any format`,
      JSON.stringify(written.slice(0, 200)),
    );
  }
}

export const decisionsAudited: Case = conformanceCase({
  id: "cedar-decisions-audited",
  profile: PROFILES.security,
  requirement: "Under AUDIT all or compliance, denials are recorded too, and nothing is allowed without a record.",
  why: "A log that lacks the denials, or that stops when its disk is full, hides what a reviewer looks for.",
  spec: ours("§9.18 and §11 (MUST)"),
  covers: { "decisions-audited": ["authorize"], "audit-or-refuse": ["authorize"] },
  bad: "Records only what it allows, or carries on when the sink cannot be written.",
  good: "Records each decision, and denies a request that it cannot record.",
}, async (trial) => {
  // Whether AUDIT basic covers policy decisions is not defined, so it is not tried.
  const denials = trial.draw.shuffled(["forbidden", "unnamed"] as const);
  for (const level of ["all", "compliance"]) {
    const agent = new AuditedAgent(trial, level);
    if (await agent.allowsWithRecord()) {
      const kinds = level === "all" ? denials : denials.slice(1);
      const steps = [...kinds, "undeclared" as const].map((kind) => () => agent.mustRecordDenial(kind));
      await inAnyOrder(trial, [...steps, () => agent.mustDenyWithoutSink()]);
    } else if (level === "all") throw new CaseUnverified(CANNOT_AUDIT);
  }
});
