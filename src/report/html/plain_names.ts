import type { Finding } from "../../engine/finding.ts";
import type { ListedEntry } from "../../engine/inventory.ts";
import type { Severity } from "../../engine/rule.ts";
import type { Tone } from "./markup.ts";

/** What the page calls things, for a reader who knows neither the specifications nor the tool. */

export const SEVERITY_LABELS: Record<Severity, [Tone, string]> = {
  error: ["bad", "Must fix"],
  warning: ["warn", "Should fix"],
  note: ["neutral", "Note"],
};

const PROFILES: Record<string, string> = {
  "ard/manifest": "The manifest, which lists what is offered",
  "ard/publisher": "Finding the manifest on the site",
  "ard/registry-search": "Searching the registry",
  "ard/registry-list": "Listing the registry's entries",
  "ard/registry-explore": "Exploring the registry by category",
  "ard/registry-ingest": "How the registry collects entries from sites",
  "ard/consumer": "Reading what sites publish",
  "ard/client": "Calling registries",
  "ai-catalog/structure": "The manifest as an AI Catalog, a related format",
  "artifact/content": "The files that entries point to",
  "artifact/a2a": "Descriptions of A2A agents",
  "artifact/mcp": "Descriptions of MCP servers",
  "artifact/skills": "Skills",
  "artifact/plugins": "Plugins",
  "artifact/trust": "Signatures and digests",
  "agentrc/core-agentfile/v0.1": "Reading Agentfiles",
  "agentrc/security-cedar/v0.1": "Enforcing security policy",
  "agentrc/oci-package/v0.1": "Packaging agents",
  "agentrc/tool-projection/v0.1": "Giving tools to agents",
  "agentrc/runner/v0.1": "Running agents",
  "agentrc/workflow/v0.1": "Running workflows",
  "ard-check/run": "The run itself",
};

const SUBJECTS: Record<string, [one: string, several: string]> = {
  manifest: ["manifest", "manifests"],
  publisher: ["site", "sites"],
  registry: ["registry", "registries"],
  artifact: ["artifact", "artifacts"],
  consumer: ["program", "programs"],
  "agentrc suite": ["implementation", "implementations"],
};

/** The page speaks of conformance, so an error stays one even where this run counts it as less. */
export function gravityOf({ severity, isLowered }: Finding): Severity {
  return isLowered ? "error" : severity;
}

export function kindOf({ type, kind }: ListedEntry): string {
  if (!type) return "Not stated";
  return kind ?? "Other";
}

export function entryName({ displayName, identifier, pointer }: ListedEntry): string {
  const index = pointer.match(/\d+$/)?.[0];
  return displayName?.trim() || identifier?.trim() || `Unnamed entry${index ? ` no. ${Number(index) + 1}` : ""}`;
}

export function profileName(profile: string): string {
  return PROFILES[profile] ?? profile;
}

export function subjectOf(command: string): [one: string, several: string] {
  return SUBJECTS[command] ?? ["target", "targets"];
}

/** A check's words as they stand in front: with a capital, unless a term opens them, and with digests cut short. */
export function inFront(words: string): string {
  return words.replace(/(?<=\bsha\d+:[\da-f]{8})[\da-f]{24,}/g, "…")
    .replace(/^(?!ur[il]\b)[a-z](?=[a-z]*,? )/, (letter) => letter.toUpperCase());
}

/** "4 January 2027, 11:22 UTC". */
export function dateInWords(time: string): string {
  const months = "January February March April May June July August September October November December".split(" ");
  const date = new Date(time);
  const clock = date.toISOString().split("T")[1].slice(0, 5);
  return `${date.getUTCDate()} ${months[date.getUTCMonth()]} ${date.getUTCFullYear()}, ${clock} UTC`;
}
