import { TextDocument } from "../document/document.ts";
import type { JsonProblem } from "../document/json/parse_text.ts";
import { readJson } from "../document/json/read_json.ts";
import type { RepeatedKey } from "../document/json/repeated_keys.ts";
import { member } from "../document/json/value.ts";
import { lossyText } from "../io/streams.ts";
import type { Artifact, ArtifactSource, Shape } from "./format.ts";
import type { Inspection, InspectionScope } from "./inspection.ts";

interface ParsedArtifact {
  artifact: Artifact;
  document: TextDocument;
  /** Why a text is not JSON. */
  jsonProblem?: JsonProblem;
  hasBom?: boolean;
  repeated?: RepeatedKey[];
}

export interface ReadArtifact extends Omit<ParsedArtifact, "document"> {
  /** Reports into the artifact itself. */
  inspection: Inspection;
}

const HTML_OPENING = /^\s*(?:<!--.*?-->\s*|<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body)\b/is;

function plainShape(bytes: Uint8Array, opening: string): Shape | undefined {
  if (bytes.length === 0) return "empty";
  if (bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] < 0x10) return "zip";
  if (bytes[0] === 0x1f && bytes[1] === 0x8b) return "gzip";
  return HTML_OPENING.test(opening) ? "html" : undefined;
}

/** Tells a source's shape, and parses it if it is JSON. `isJsonExpected` also explains a text that is not. */
export async function parseArtifact(source: ArtifactSource, isJsonExpected = false): Promise<ParsedArtifact> {
  const { name, bytes } = source;
  const opening = lossyText(bytes.subarray(0, 1024));
  const shape = plainShape(bytes, opening);
  if (shape || !(isJsonExpected || /^\s*[[{]/.test(opening))) {
    const artifact = { ...source, shape: shape ?? "other", hasRepeatedKeys: false };
    // A check that points into such content reads it by itself.
    return { artifact, document: new TextDocument(name, "") };
  }
  const { document, problem, result: json, hasBom, repeated } = await readJson(source, (value) => value);
  const artifact: Artifact = {
    ...source,
    shape: problem ? "other" : "json",
    json,
    hasRepeatedKeys: repeated.length > 0,
  };
  return { artifact, document, jsonProblem: problem, hasBom, repeated };
}

/** As `parseArtifact`, with the means to report into the artifact. */
export async function readArtifact(
  source: ArtifactSource,
  from: Inspection,
  isJsonExpected = false,
): Promise<ReadArtifact> {
  const { name, inline, url, route } = source;
  if (inline) {
    const artifact: Artifact = { ...source, shape: "json", json: inline, hasRepeatedKeys: false };
    return { artifact, inspection: from.with({ unrepairable: "embedded" }) };
  }
  const { document, ...parsed } = await parseArtifact(source, isJsonExpected);
  const unrepairable = from.scope.unrepairable ?? whyUnrepairable(parsed.artifact);
  return { ...parsed, inspection: from.with({ document, address: name, url, route, unrepairable }) };
}

function whyUnrepairable({ shape, json, bytes, isPinned }: Artifact): InspectionScope["unrepairable"] {
  if (shape === "zip" || shape === "gzip" || isTar(bytes)) return "embedded";
  const signatures = ["signatures", "signature"].flatMap((key) => member(json, key) ?? []);
  return isPinned || signatures.some(Boolean) ? "covered" : undefined;
}

/** A server that sends a .tar.gz with Content-Encoding has it unpacked on the way. */
export function isUnpackedTar({ bytes, headers }: Artifact): boolean {
  return headers !== undefined && isTar(bytes);
}

export function isTar(bytes: Uint8Array): boolean {
  return String.fromCharCode(...bytes.subarray(257, 262)) === "ustar";
}
