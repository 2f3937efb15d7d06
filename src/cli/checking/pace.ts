import type { Observations, TargetResult } from "../../engine/result.ts";
import { rewriteText } from "../../engine/rewrite_text.ts";
import { statIfThere } from "../../io/files.ts";
import { looksLikeUrl, parseUrl } from "../../io/http/url.ts";
import { lossyText } from "../../io/streams.ts";
import { CONCURRENCY } from "../usage/flags.ts";

// A site takes four connections, HTTPS takes three files for each, and those of finished targets idle for a moment.
const OPEN_FILES_PER_TARGET = 40;

// What may wait behind a stalled target before no more are started, and roughly what the parts of a result take.
const MOST_BYTES_WAITING = 128 * 1024 * 1024;
const BYTES = { result: 4096, check: 64, finding: 1024 };

/** How many of these targets to check at once, where the user has not said. */
export function defaultAtOnce(names: readonly string[], openFiles = openFileLimit): number {
  // Files gain nothing from being checked together, and large ones would all be in memory at once.
  if (names.every((name) => statIfThere(name))) return 1;
  if (names.length <= CONCURRENCY.perHost) return CONCURRENCY.perHost;
  const affordable = Math.floor(openFiles() / OPEN_FILES_PER_TARGET);
  return Math.max(CONCURRENCY.perHost, Math.min(affordable, CONCURRENCY.inAll));
}

/** Deno has no call for it, but a child inherits it. It is 0 where it cannot be learned. */
function openFileLimit(): number {
  if (Deno.build.os === "windows") return Infinity;
  try {
    const { stdout } = new Deno.Command("/bin/sh", { args: ["-c", "ulimit -n"], clearEnv: true }).outputSync();
    const limit = lossyText(stdout).trim();
    return limit === "unlimited" ? Infinity : Number(limit) || 0;
  } catch {
    return 0;
  }
}

/** The host that a target puts load on, whatever the port. Local targets share the empty name. */
export function hostOf(name: string): string {
  if (!looksLikeUrl(name) && statIfThere(name)) return "";
  return parseUrl(looksLikeUrl(name) ? name : `https://${name}`)?.hostname.replace(/\.$/, "") ?? "";
}

/** A piece of a string keeps the whole alive, so a result would hold its documents for as long as it waits. */
export function withoutDocuments(observations: Observations): Observations {
  return rewriteText(observations, (text) => JSON.parse(JSON.stringify(text)));
}

/** How much of the room behind a stalled target this result takes. */
export function shareOf({ checks, findings, suppressed }: TargetResult): number {
  const bytes = BYTES.result + checks.length * BYTES.check + (findings.length + suppressed.length) * BYTES.finding;
  return bytes / MOST_BYTES_WAITING;
}
