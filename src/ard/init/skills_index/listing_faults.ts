import { pathToFileURL } from "node:url";
import { Fetcher } from "../../../artifacts/fetcher.ts";
import { inspect } from "../../../artifacts/inspection.ts";
import { readArtifact } from "../../../artifacts/read_artifact.ts";
import { listingProblems } from "../../../artifacts/skills/index_fields.ts";
import { checkListedContent } from "../../../artifacts/skills/listed_skill.ts";
import { TextDocument } from "../../../document/document.ts";
import type { JsonObject } from "../../../document/json/value.ts";
import { Recorder } from "../../../engine/recorder.ts";
import type { Bytes } from "../../../io/streams.ts";

/** The first error and warning that a check of the index would find in this listing and its file. */
export async function listingFaults(
  fields: JsonObject,
  name: string,
  bytes: Bytes,
): Promise<{ error?: string; warning?: string }> {
  const recorder = new Recorder(name, []);
  const tools = { fetcher: new Fetcher({}), now: new Date(), isLive: false };
  await inspect(recorder, tools, { document: new TextDocument(name, ""), address: name }, async (inspection) => {
    for (const problem of listingProblems(fields, false)) inspection.report(problem);
    await checkListedContent(await readArtifact({ name, bytes, url: pathToFileURL(name) }, inspection));
  });
  const { findings } = recorder.observations();
  const first = (wanted: string): string | undefined => {
    const finding = findings.find(({ severity }) => severity === wanted);
    return finding && `${finding.message} [${finding.rule.id}]`;
  };
  return { error: first("error"), warning: first("warning") };
}
