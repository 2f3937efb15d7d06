import { Assessment } from "../../engine/assessment.ts";
import type { Observations } from "../../engine/result.ts";
import { attempt, IoFailure } from "../../io/failure.ts";
import { readInput, STDIN } from "../../io/files.ts";
import { type HttpClient, isSuccess } from "../../io/http/client.ts";
import { statusInWords } from "../../io/http/status.ts";
import { withoutCredentials } from "../../io/http/url.ts";
import { count } from "../../text/words.ts";
import type { Revision } from "../revision.ts";
import { checkManifest, type ManifestDocument } from "./check_manifest.ts";
import { manifestReadable } from "./checks/text.ts";
import { MANIFEST_RULES } from "./rules.ts";

export interface ManifestOptions {
  revision?: Revision;
}

export function entriesInWords(amount: number): string {
  return `in ${count(amount, "entry", "entries")}`;
}

/** Checks a file, standard input or a URL. */
export async function assessManifest(
  target: string | URL,
  client: HttpClient,
  options: ManifestOptions,
): Promise<Observations> {
  const name = target instanceof URL ? withoutCredentials(target).href : target === STDIN ? "<stdin>" : target;
  const document = await attempt(target instanceof URL ? download(target, name, client) : read(target, name));
  if (!(document instanceof IoFailure)) return await assessDocument(document, options);
  const assessment = new Assessment(name, MANIFEST_RULES);
  assessment.report(manifestReadable, { message: document.message, cause: document.kind });
  return assessment.observations();
}

export async function assessDocument(document: ManifestDocument, options: ManifestOptions): Promise<Observations> {
  const assessment = new Assessment(document.name, MANIFEST_RULES);
  const { entries } = await checkManifest(document, assessment, options.revision);
  if (entries) assessment.extent = entriesInWords(entries.length);
  return assessment.observations();
}

async function read(path: string, name: string): Promise<ManifestDocument> {
  return { name, bytes: await readInput(path) };
}

async function download(url: URL, name: string, client: HttpClient): Promise<ManifestDocument> {
  const reply = await attempt(client.send({ url }));
  if (reply instanceof IoFailure) throw new IoFailure(reply.kind, `cannot fetch ${name}: ${reply.message}`);
  if (!isSuccess(reply)) throw new IoFailure("missing", `${name} answered ${statusInWords(reply.status)}`);
  return { name, bytes: reply.body };
}
