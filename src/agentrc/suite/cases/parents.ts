import { digestOf } from "../../../io/digest.ts";
import { fail, type Trial } from "../harness/trial.ts";

export interface Parent {
  repository: string;
  digest: string;
  /** The line with which a child names it. */
  from: string;
}

/** Builds and pushes a parent, and leaves it nowhere but in the registry. Undefined if either step is turned down. */
export async function publishParent(
  trial: Trial,
  lines: string[],
  files: Record<string, string> = {},
): Promise<Parent | undefined> {
  const { draw, bench: { registry, registryHost } } = trial;
  const [repository, source, output] = [draw.word(), draw.word(), trial.path(draw.word())];
  const agentfile = trial.agentfile(source, ...lines);
  for (const [path, text] of Object.entries(files)) trial.write(`${source}/${path}`, text);
  const built = await trial.askIfSupported("build a parent package", { operation: "build", agentfile, output });
  if (built?.status !== "ok") return undefined;
  const reference = `${registryHost}/${repository}:1`;
  const pushed = await trial.askIfSupported("push a parent package", { operation: "push", package: output, reference });
  if (pushed?.status !== "ok") return undefined;
  for (const path of [trial.path(source), output]) await Deno.remove(path, { recursive: true }).catch(() => {});
  const manifest = registry.manifests.get(`${repository}/1`) ??
    fail("push reports success, but the parent did not arrive", "a manifest in the registry", "none");
  const digest = await digestOf(manifest.bytes);
  return { repository, digest, from: `FROM ${registryHost}/${repository}@${digest}` };
}
