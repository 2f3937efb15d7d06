import { assessArtifact } from "../../src/artifacts/assess_artifact.ts";
import { judge } from "../../src/engine/verdict.ts";

/** Checks bytes, a text or a JSON value as `ard-check artifact` would. */
export async function checkBytes(content, { type, name = "artifact", url, route, headers, ...options } = {}) {
  const text = typeof content === "string" ? content : JSON.stringify(content, null, 2);
  const bytes = content instanceof Uint8Array ? content : new TextEncoder().encode(text);
  const source = { name, bytes, type, url: url && new URL(url), route, headers };
  const { observations, facts } = await assessArtifact(name, source, options);
  return { ...judge(observations), facts };
}
