import { isObject, type JsonObject } from "../../document/json/value.ts";
import { kindOf, quote } from "../../text/phrases.ts";
import type { Inspection } from "../inspection.ts";
import { subjectMembers, type TrustManifest } from "./coverage.ts";
import { algorithmOf } from "./digest.ts";
import { subjectMatch as rule } from "./rules.ts";

const SUBJECT_FIX = "repeat the entry's identifier, type, version and digest in subject, and sign again";

const shown = (value: unknown): string => typeof value === "string" ? quote(value) : kindOf(value);

/**
 * Compares the subject of the trust manifest at `at` with its entry. Under a signature object it must repeat the entry
 * exactly; any other must only not contradict it. Returns the members that differ.
 */
export function checkSubject(trust: TrustManifest, entry: JsonObject, at: Inspection): string[] {
  const { manifest: { subject }, needsSignatureObject: isExact } = trust;
  if (subject === undefined && !isExact) return [];
  at.ran(rule);
  if (!isObject(subject)) {
    const isAbsent = subject === undefined;
    const message = isAbsent ? "the signed trust manifest has no subject" : `subject is ${kindOf(subject)}`;
    at.report({ rule, path: isAbsent ? [] : ["subject"], message, fix: SUBJECT_FIX });
    return [];
  }
  const differing: string[] = [];
  for (const name of subjectMembers(trust)) {
    const message = isExact ? difference(name, subject[name], entry[name]) : contradiction(name, subject, entry);
    if (!message) continue;
    differing.push(name);
    const path = subject[name] === undefined ? ["subject"] : ["subject", name];
    const fix = `give the entry and its subject the same ${name}, and sign again`;
    at.report({ rule, path, message, cause: `subject ${name}`, fix });
  }
  return differing;
}

function difference(name: string, inSubject: unknown, inEntry: unknown): string | undefined {
  if (inSubject === undefined) {
    return inEntry !== undefined || name === "digest" ? `the subject has no ${name}` : undefined;
  }
  if (inEntry === undefined) return `the subject has a ${name}, but the entry has none`;
  if (inSubject === inEntry) return undefined;
  return `the subject's ${name} is ${shown(inSubject)}, but the entry's is ${shown(inEntry)}`;
}

function contradiction(name: string, subject: JsonObject, entry: JsonObject): string | undefined {
  const inSubject = subject[name];
  const inEntry = entry[name];
  if (inSubject === undefined || inEntry === undefined) return undefined;
  const areDigests = name === "digest" && typeof inSubject === "string" && typeof inEntry === "string";
  if (areDigests && algorithmOf(inSubject) !== algorithmOf(inEntry)) return undefined;
  return difference(name, inSubject, inEntry);
}
