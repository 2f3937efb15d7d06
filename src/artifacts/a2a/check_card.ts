import type { PathProblem } from "../../document/document.ts";
import { nameOfPath } from "../../document/json/schema_fault.ts";
import { isObject, type JsonObject } from "../../document/json/value.ts";
import { quote } from "../../text/phrases.ts";
import type { Artifact, ArtifactFacts } from "../format.ts";
import type { Inspection } from "../inspection.ts";
import { schemaProblems } from "../schema_problems.ts";
import { isEmpty, stringsAt, valuesAt, versionsOf } from "./card.ts";
import { checkEndpoints } from "./endpoints.ts";
import { factsOf } from "./facts.ts";
import { a2aCard, a2aEmptyValue, a2aSkillId } from "./rules.ts";
import { A2A_SCHEMAS } from "./schemas.ts";
import { checkSecurity } from "./security.ts";
import { checkSignatures } from "./signatures.ts";

const REQUIRED_STRINGS = [
  "name",
  "description",
  "version",
  "provider.organization",
  "provider.url",
  "skills.*.id",
  "skills.*.name",
  "skills.*.description",
  "supportedInterfaces.*.protocolBinding",
  "supportedInterfaces.*.protocolVersion",
];
const REQUIRED_ARRAYS = ["defaultInputModes", "defaultOutputModes", "skills", "skills.*.tags"];

export async function checkCard(artifact: Artifact, inspection: Inspection): Promise<ArtifactFacts> {
  const card = artifact.json;
  inspection.ran(a2aCard);
  const problems = schemaProblems(A2A_SCHEMAS.explainer("a2a-card"), card, a2aCard, "the card");
  for (const problem of problems) inspection.report(problem);
  if (!isObject(card)) return {};

  checkEndpoints(card, inspection);
  const versions = versionsOf(card);
  inspection.ran(a2aSkillId);
  for (const problem of repeatedSkillIds(card)) inspection.report(problem);
  if (versions.includes("1.0")) {
    inspection.ran(a2aEmptyValue);
    for (const problem of emptyValues(card)) inspection.report(problem);
  } else inspection.notOffered("the card is not of version 1.0", a2aEmptyValue);
  checkSecurity(card, versions, inspection);

  // Even a broken 1.0 shape counts, or breaking it would excuse a signature that does not verify.
  const version = versions[0] ?? "1.0";
  const keyHosts = await checkSignatures({ card, version, hasRepeatedKeys: artifact.hasRepeatedKeys }, inspection);
  return { ...factsOf(card), keyHosts };
}

function* repeatedSkillIds(card: JsonObject): Generator<PathProblem> {
  const seen = new Set<string>();
  for (const { value, path } of stringsAt(card, "skills.*.id")) {
    const message = `an earlier skill already has the id ${quote(value)}`;
    if (seen.has(value)) yield { rule: a2aSkillId, path, message, fix: "give each skill an id of its own" };
    seen.add(value);
  }
}

function emptyValues(card: JsonObject): PathProblem[] {
  const strings = REQUIRED_STRINGS.flatMap((pattern) => stringsAt(card, pattern));
  const arrays = REQUIRED_ARRAYS.flatMap((pattern) => valuesAt(card, pattern))
    .filter(({ value }) => Array.isArray(value));
  return [...strings, ...arrays].filter(({ value }) => isEmpty(value)).map(({ value, path }) => ({
    rule: a2aEmptyValue,
    path,
    message: `${nameOfPath(path)} is required but empty, which a 1.0 client may read as missing`,
    cause: path.filter((step) => typeof step === "string").join("."),
    fix: Array.isArray(value) ? "list at least one item" : "fill it in",
  }));
}
