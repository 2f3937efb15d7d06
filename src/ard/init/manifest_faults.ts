import { Recorder } from "../../engine/recorder.ts";
import type { Bytes } from "../../io/streams.ts";
import { count } from "../../text/phrases.ts";
import { checkManifest } from "../manifest/check_manifest.ts";
import { MANIFEST_RULES } from "../manifest/rules.ts";
import type { Remark } from "./remark.ts";

/** The owner's entries are kept as they are, faults included. */
export async function manifestFaults(file: string, bytes: Bytes): Promise<Remark[]> {
  const recorder = new Recorder(file, MANIFEST_RULES);
  await checkManifest({ name: file, bytes }, recorder);
  const errors = recorder.observations().findings.filter(({ severity }) => severity === "error");
  const text = `it has ${count(errors.length, "error")}, which "ard-check manifest" explains`;
  return errors.length > 0 ? [{ kind: "broken", subject: file, text }] : [];
}
