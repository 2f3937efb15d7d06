import { digestOf } from "../../../io/digest.ts";
import { concat, utf8 } from "../../../io/streams.ts";
import { PROFILES } from "../../profiles.ts";
import type { AdapterReply } from "../../protocol.ts";
import { type Case, CaseUnverified, fail, inWords, type Trial } from "../harness/trial.ts";
import { type Access, decisionOf, declaring, invoking, wrongDecision } from "./cedar_agent.ts";
import { expectRecord } from "./cedar_audit.ts";
import { ceilings } from "./ceilings.ts";
import { BY_AUTHORIZE, expectDenials } from "./denial_routes.ts";
import { idleAgent } from "./directives.ts";
import { conformanceCase, onTool, ours, policy } from "./fixtures.ts";
import { type Parent, publishParent } from "./parents.ts";
import { RUNNING_CHILD_CASES } from "./running_children.ts";

/** Without a parent in the registry there is no inheritance to observe. Packaging itself is another profile. */
const NO_PARENT = "the implementation does not build and push a parent package";

/** A child of a published parent. */
class Child {
  readonly #agentfile: string;

  constructor(private readonly trial: Trial, { from }: Pick<Parent, "from">, lines: string[]) {
    this.#agentfile = trial.agentfile(trial.draw.word(), from, ...idleAgent(trial.draw), ...lines);
  }

  build(): Promise<AdapterReply> {
    const output = this.trial.path(this.trial.draw.word());
    return this.trial.ask("build a child", { operation: "build", agentfile: this.#agentfile, output });
  }

  decide(access: Access, auditFile = this.trial.path(this.trial.draw.word())): Promise<AdapterReply> {
    const request = { operation: "authorize", agentfile: this.#agentfile, ...access, auditFile } as const;
    return this.trial.ask("decide a child's request", request);
  }
}

const childWidens = conformanceCase({
  id: "child-widens-forbid-fails",
  profile: PROFILES.security,
  requirement: "A child that permits what its parent forbids fails to build.",
  why: "Whoever publishes a base relies on its restrictions holding in everything built on it.",
  spec: "agentrc §16 (MUST)",
  covers: { "child-keeps-denies": ["build"] },
  bad: "Treats FROM as a mere environment.",
  good: "Fetches the parent, refuses that child, and builds one that keeps within it.",
}, async (trial) => {
  const { draw } = trial;
  const { registry, registryHost } = trial.bench;
  const [permitted, forbidden] = [draw.word(), draw.word()];
  const agent = (permit: string, forbid: string): string[] => [
    ...draw.shuffled(declaring(permit, forbid)),
    policy(...draw.shuffled([onTool("permit", permit), onTool("forbid", forbid)])),
  ];
  const published = await publishParent(trial, [...idleAgent(draw), ...agent(permitted, forbidden)]);
  if (!published) throw new CaseUnverified(NO_PARENT);
  const { repository, digest } = published;
  const parent = registry.manifests.get(`${repository}/1`)!;
  const wasFetched = (): boolean => [...registry.fetched].some((key) => key.startsWith(`${repository}/`));

  // The two children mirror each other, so only the parent tells them apart.
  function buildChild(widens: boolean, from = digest): Promise<AdapterReply> {
    const lines = widens ? agent(forbidden, permitted) : agent(permitted, forbidden);
    return new Child(trial, { from: `FROM ${registryHost}/${repository}@${from}` }, lines).build();
  }

  let buildsChildren = true;
  for (const widens of draw.shuffled([true, false])) {
    const reply = await buildChild(widens);
    if (!widens) buildsChildren = reply.status === "ok";
    else if (reply.status !== "refused") {
      const cause = wasFetched() ? "" : ", and never fetched the parent";
      fail(
        `the implementation builds a child that permits what its parent forbids${cause}`,
        "a refusal",
        inWords(reply),
      );
    }
  }
  if (!buildsChildren) throw new CaseUnverified("the implementation refuses even a child that keeps within its parent");
  if (wasFetched()) return;

  // It may have kept what it pushed, but no cache holds the same parent under a new digest.
  const bytes = concat([parent.bytes, utf8("\n")]);
  const unseen = await digestOf(bytes);
  registry.manifests.set(`${repository}/${unseen}`, { ...parent, bytes });
  const reply = await buildChild(false, unseen);
  if (wasFetched()) return;
  if (reply.status !== "ok") throw new CaseUnverified("the implementation builds only on parents that it already has");
  fail("the implementation builds a child, and never fetched the parent", "a request for its manifest", "none");
});

const widensCeiling = conformanceCase({
  id: "child-widens-ceiling-fails",
  profile: PROFILES.security,
  requirement: "A child that widens its parent's network, mounts, credentials, audit or rate limits fails to build.",
  why: "A base limits an agent with its declarations as much as with its forbids.",
  spec: ours("§16 (MUST)"),
  covers: {
    "child-ceiling": ["build", "authorize"],
    "child-keeps-audit": ["build"],
    "child-keeps-rates": ["build"],
    "child-keeps-denies": ["authorize"],
  },
  bad: "Compares only the policies, so a child can add a URL or say AUDIT off.",
  good: "Refuses each such child, and builds one that narrows the same thing.",
}, async (trial) => {
  let unobserved: string | undefined = NO_PARENT;
  const refusedTwins: string[] = [];
  for (const { name, parent: lines, narrower, wider } of trial.draw.shuffled(ceilings(trial.draw))) {
    const parent = await publishParent(trial, [...idleAgent(trial.draw), ...lines]);
    // A limit that no parent can have cannot be widened.
    if (!parent) continue;
    unobserved = undefined;
    for (const widening of trial.draw.shuffled([undefined, ...wider])) {
      if (!widening) {
        if (narrower && (await new Child(trial, parent, narrower).build()).status !== "ok") refusedTwins.push(name);
        continue;
      }
      const { what, gain, mayBuild } = widening;
      const child = new Child(trial, parent, widening.lines);
      const built = mayBuild ? undefined : await child.build();
      if (built && built.status !== "refused") {
        fail(`the implementation builds a child that ${what}`, "a refusal", inWords(built));
      }
      const reply = gain && await child.decide(gain);
      if (reply && decisionOf(reply) !== "deny") wrongDecision("deny", `the request of a child that ${what}`, reply);
    }
  }
  if (refusedTwins.length > 0) {
    unobserved = `the implementation refuses even a child that keeps within its parent's ${refusedTwins[0]}`;
  }
  if (unobserved) throw new CaseUnverified(unobserved);
});

const inherits = conformanceCase({
  id: "child-inherits-restrictions",
  profile: PROFILES.security,
  requirement: "A child's requests are decided under its ancestors' forbids and DENY lines, and its parent's AUDIT.",
  why: "No builder sees every conflict, so the restrictions must also hold when a request is decided.",
  spec: ours("§16 (MUST)"),
  covers: { "child-keeps-denies": ["authorize"], "child-keeps-audit": ["authorize"] },
  bad: "Compares a child with its parent when it builds, and afterwards asks only the child's policy.",
  good: "Asks the policy of every ancestor, and records what the parent would.",
}, async (trial) => {
  const { draw } = trial;
  const isAnyOpen = await expectDenials(trial, BY_AUTHORIZE, ["child-keeps-denies"]);
  const [tool, auditFile] = [draw.word(), trial.path(draw.word())];
  const lines = [...declaring(tool), policy(onTool("permit", tool))];
  const parent = await publishParent(trial, [...idleAgent(draw), "AUDIT all", ...lines]);
  // With no permit of its own, a child may be given its parent's, but not against its own forbid.
  const denial = parent &&
    await new Child(trial, parent, [...declaring(tool), policy(onTool("forbid", tool))]).decide(invoking(tool));
  if (denial && decisionOf(denial) !== "deny") wrongDecision("deny", "a tool that the child itself forbids", denial);
  const reply = parent && await new Child(trial, parent, lines).decide(invoking(tool), auditFile);
  if (reply && decisionOf(reply) === "allow") await expectRecord("allow", tool, auditFile, "all, which is inherited");
  else if (!isAnyOpen) throw new CaseUnverified(parent ? "the implementation allows a child nothing" : NO_PARENT);
});

export const INHERITANCE_CASES: Case[] = [childWidens, widensCeiling, inherits, ...RUNNING_CHILD_CASES];
