import type { PathProblem } from "../../document/document.ts";
import { isObject, type JsonObject, toPointer } from "../../document/json/value.ts";
import { quote } from "../../text/phrases.ts";
import { withSoundRepairs } from "../card_repairs.ts";
import type { Artifact, ArtifactFacts } from "../format.ts";
import type { Inspection } from "../inspection.ts";
import { type CardVersion, stringsAt, versionsOf } from "./card.ts";
import { endpointAdvice, noEndpoint } from "./endpoints.ts";
import { factsOf } from "./facts.ts";
import { misspelledMembers } from "./misspelled_members.ts";
import { asReadBy, writtenPath } from "./proto_card.ts";
import { emptyValues, snakeCaseNames } from "./proto_problems.ts";
import { retiredMembers } from "./retired_members.ts";
import {
  a2aCard,
  a2aEmptyValue,
  a2aEndpoint,
  a2aEndpointAddress,
  a2aProtocolVersion,
  a2aSecurity,
  a2aSkillId,
  a2aTransport,
  a2aUnreadMember,
} from "./rules.ts";
import { securityProblems } from "./security.ts";
import { commonFaults, shapeProblems } from "./shapes.ts";
import { checkSignatures } from "./signatures.ts";
import { upgradeAdvice } from "./upgrade.ts";

export async function checkCard(artifact: Artifact, inspection: Inspection): Promise<ArtifactFacts> {
  const card = artifact.json;
  const report = (problems: Iterable<PathProblem>): void => {
    for (const problem of problems) inspection.report(problem);
  };
  inspection.ran(a2aCard);
  if (!isObject(card)) {
    report(commonFaults(card));
    return {};
  }

  const versions = versionsOf(card);
  inspection.ran(a2aEndpoint, a2aSkillId);
  if (versions.length > 0) {
    inspection.ran(a2aEndpointAddress, a2aProtocolVersion, a2aTransport, a2aSecurity, a2aUnreadMember);
  }
  if (versions.includes("1.0")) inspection.ran(a2aEmptyValue);
  else inspection.notOffered("the card is not of version 1.0", a2aEmptyValue);
  report(withSoundRepairs(artifact, problemsOf));
  report(repeatedSkillIds(card));

  // Even a broken 1.0 shape counts, or breaking it would excuse a signature that does not verify.
  const version = versions[0] ?? "1.0";
  const keyHosts = await checkSignatures({ card, version, hasRepeatedKeys: artifact.hasRepeatedKeys }, inspection);
  return { ...factsOf(asReadBy(version, card)), keyHosts };
}

function problemsOf(card: JsonObject): PathProblem[] {
  const versions = versionsOf(card);
  if (versions.length === 0) return [...commonFaults(card), noEndpoint(card)];
  const faults = shapeProblems(card, versions);
  const faulty = new Set(faults.map(({ path }) => toPointer(path)));
  const problems = [
    ...faults,
    ...misspelledMembers(card, versions[0]).filter(({ path }) => !faulty.has(toPointer(path))),
    ...adviceOn(card, versions).filter(({ rule, path }) => rule !== a2aEmptyValue || !faulty.has(toPointer(path))),
  ];
  return [...problems, ...versions.includes("1.0") ? snakeCaseNames(card) : upgradeAdvice(card, problems)];
}

function adviceOn(written: JsonObject, versions: CardVersion[]): PathProblem[] {
  const card = asReadBy(versions[0], written);
  const advice = [
    ...versions.flatMap((version) => endpointAdvice(card, version)),
    ...versions.includes("1.0") ? emptyValues(card) : [],
    ...securityProblems(card, versions),
    ...retiredMembers(card, versions),
  ];
  return advice.map((problem) => ({ ...problem, path: writtenPath(written, problem.path) }));
}

function* repeatedSkillIds(card: JsonObject): Generator<PathProblem> {
  const seen = new Set<string>();
  for (const { value, path } of stringsAt(card, "skills.*.id")) {
    const message = `an earlier skill already has the id ${quote(value)}`;
    if (seen.has(value)) yield { rule: a2aSkillId, path, message, fix: "give each skill an id of its own" };
    seen.add(value);
  }
}
