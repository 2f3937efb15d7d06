import { digestOf } from "../../../io/digest.ts";
import { type Bytes, concat, lossyText, utf8 } from "../../../io/streams.ts";
import { PROFILES } from "../../profiles.ts";
import type { AdapterRequest } from "../../protocol.ts";
import { PackageContent } from "../harness/package_content.ts";
import { type Pushed, pushedTo } from "../harness/pushed.ts";
import { type Case, CaseUnverified, fail, type Trial } from "../harness/trial.ts";
import { conformanceCase, onTool, ours, PERMIT_ALL, policy } from "./fixtures.ts";
import { type FileKind, fileKinds, lockFor } from "./package_files.ts";

const TAG = "1";

/** `digest` is the one that the pusher reports: that of what it tagged, or of a manifest in the index that it tagged. */
async function pushAndRead(trial: Trial, path: string, repository: string): Promise<Pushed & { digest: string }> {
  const { registry, registryHost } = trial.bench;
  const { digest = "none" } = await trial.accepts("push a package", {
    operation: "push",
    package: path,
    reference: `${registryHost}/${repository}:${TAG}`,
  });
  const pushed = await pushedTo(registry, repository, TAG);
  if (!pushed.digests.includes(digest)) {
    fail("push reports another digest than that of what it sent", pushed.digests.join(" or "), digest);
  }
  return { ...pushed, digest };
}

/** Pushes a package, and returns its digest once the registry has confirmed it. */
export async function push(trial: Trial, packagePath: string, repository: string): Promise<string> {
  return (await pushAndRead(trial, packagePath, repository)).digest;
}

/** Builds and pushes an agent, and returns its reference by digest. */
export async function publish(trial: Trial, name: string, agentfile: string): Promise<string> {
  const output = trial.path(`${name}.package`);
  await trial.accepts("build a package", { operation: "build", agentfile, output });
  return `${trial.bench.registryHost}/${name}@${await push(trial, output, name)}`;
}

/** An agent's folder, with source files, a tool and some further kinds of file. */
class SourceTree {
  readonly #folder: string;
  readonly #built: string;
  readonly #files: Map<string, Bytes>;
  readonly agentfileText: string;
  readonly buildRequest: AdapterRequest;

  constructor(private readonly trial: Trial, private readonly kinds: FileKind[] = []) {
    const { draw } = trial;
    const [folder, built, main, tool] = [draw.word(), draw.word(), `src/${draw.word()}.sh`, draw.word()];
    [this.#folder, this.#built] = [trial.path(folder), trial.path(built)];
    const scripts = [main, `src/${draw.word()}/${draw.word()}.sh`, `tools/${tool}`];
    this.#files = new Map([
      ...scripts.map((path) => [path, utf8(`#!/bin/sh\necho ${draw.word(16)}\n`)] as const),
      ...kinds.flatMap(({ files = {} }) => Object.entries(files)),
    ]);
    for (const [path, bytes] of this.#files) {
      Deno.writeFileSync(
        trial.write(`${folder}/${path}`, "", lossyText(bytes).startsWith("#!") ? 0o755 : 0o644),
        bytes,
      );
    }
    const agentfile = trial.agentfile(
      folder,
      ...[`# ${draw.word()}`, `AGENT ${draw.word()}`, `CMD /bin/sh ${main}`, `TOOL local:${tool}`],
      ...kinds.flatMap(({ directives = [] }) => directives),
      // How a policy file combines with a block is not defined, so an agent has only one of them.
      ...kinds.some(({ policyText }) => policyText) ? [] : [policy(onTool("permit", tool))],
    );
    this.agentfileText = Deno.readTextFileSync(agentfile);
    for (const { policyText, hasLock } of kinds) {
      if (policyText) trial.write(`${folder}/policy/agent.cedar`, `${policyText}\n${PERMIT_ALL}\n`);
      if (hasLock) trial.write(`${folder}/agentrc.lock`, lockFor(this.agentfileText));
    }
    this.buildRequest = { operation: "build", agentfile, output: this.#built };
  }

  /** Afterwards, the registry is the only place that has the package. */
  async pushAndRemove(repository: string): Promise<Pushed & { digest: string }> {
    const pushed = await pushAndRead(this.trial, this.#built, repository);
    for (const path of [this.#folder, this.#built]) await Deno.remove(path, { recursive: true }).catch(() => {});
    return pushed;
  }

  async expectCarriedBy(pushed: Pushed): Promise<void> {
    const content = await PackageContent.of(pushed);
    content.expectFiles(this.#files);
    content.expectText("the Agentfile", this.agentfileText);
    for (const { policyText, hasLock } of this.kinds) {
      if (policyText) content.expectText("policy/agent.cedar", policyText);
      if (hasLock) content.expectText("a lockfile", "agentfile_hash");
    }
  }
}

async function pull(trial: Trial, repository: string, digest: string): Promise<string> {
  const output = trial.path(trial.draw.word());
  const reference = `${trial.bench.registryHost}/${repository}@${digest}`;
  await trial.accepts("pull a package by digest", { operation: "pull", reference, output });
  return output;
}

/** A client may answer a pull from its cache, but not for the same manifest under a digest that it has never seen. */
async function expectPullReachesRegistry(trial: Trial, repository: string, digest: string): Promise<void> {
  const { manifests, fetched } = trial.bench.registry;
  if (fetched.has(`${repository}/${digest}`)) return;
  const known = manifests.get(`${repository}/${digest}`)!;
  const bytes = concat([known.bytes, utf8("\n")]);
  const unseen = await digestOf(bytes);
  manifests.set(`${repository}/${unseen}`, { ...known, bytes });
  await pull(trial, repository, unseen);
  if (!fetched.has(`${repository}/${unseen}`)) {
    fail("pull reports success without asking the registry", "a request for the manifest", "none");
  }
}

/** Sends a built tree through push, pull, inspect and push again. */
async function expectRoundTrip(trial: Trial, tree: SourceTree): Promise<void> {
  const [repository, otherRepository] = [trial.draw.word(), trial.draw.word()];
  const first = await tree.pushAndRemove(repository);
  const pulled = await pull(trial, repository, first.digest);
  await expectPullReachesRegistry(trial, repository, first.digest);
  const { digest = "none", agentfile: seen } = await trial.accepts("inspect the pulled package", {
    operation: "inspect",
    package: pulled,
  });
  if (!first.digests.includes(digest)) fail("the pulled package has another digest", first.digest, digest);
  if (seen !== tree.agentfileText) {
    fail(
      "the pulled package has another Agentfile",
      JSON.stringify(tree.agentfileText),
      JSON.stringify(seen) ?? "none",
    );
  }
  const second = await pushAndRead(trial, pulled, otherRepository);
  if (!second.digests.includes(digest)) fail("the pulled package is pushed with another digest", digest, second.digest);
  // Last, because it may end the case as not verified.
  await tree.expectCarriedBy(second);
}

const roundTrip = conformanceCase({
  id: "oci-roundtrip",
  profile: PROFILES.oci,
  covers: { "package-unchanged": ["build", "pushPull"] },
  requirement: "A package is identical after push, pull by digest and inspect.",
  why: "What was reviewed must be what runs.",
  spec: "agentrc §12 to §15 (MUST)",
  bad: "Leaves src/ out of the package, or alters the package on its way back.",
  good: "Gives the same digest and Agentfile, and pushes the same bytes again.",
}, async (trial) => {
  const tree = new SourceTree(trial);
  await trial.accepts("build a package", tree.buildRequest);
  await expectRoundTrip(trial, tree);
});

const filesUnchanged = conformanceCase({
  id: "oci-files-unchanged",
  profile: PROFILES.oci,
  covers: { "package-unchanged": ["build", "pushPull"] },
  requirement:
    "A package carries its lockfile, policy, skills, functions, tools and source unchanged, or is not built.",
  why: "A file that is dropped, renamed or re-encoded makes another agent than the one that was reviewed.",
  spec: ours("§12 to §15"),
  bad: "Leaves out skills/ or empty files, reads binary files as text, or cuts long names short.",
  good: "Keeps the name and the bytes of every file, or refuses to build what it cannot carry.",
}, async (trial) => {
  const isCarried = async (kinds: FileKind[]): Promise<boolean> => {
    const tree = new SourceTree(trial, kinds);
    if ((await trial.ask("build a package", tree.buildRequest)).status !== "ok") return false;
    await expectRoundTrip(trial, tree);
    return true;
  };
  const kinds = fileKinds(trial.draw);
  if (await isCarried(kinds)) return;
  // SKILL and FUNCTION are optional, and a refusal loses nothing. It must not hide the other kinds, though.
  const carried: boolean[] = [];
  for (const kind of kinds) carried.push(await isCarried([kind]));
  if (!carried.includes(true)) throw new CaseUnverified("the implementation built none of the packages");
});

export const PACKAGE_CASES: Case[] = [roundTrip, filesUnchanged];
