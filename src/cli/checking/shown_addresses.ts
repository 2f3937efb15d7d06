import { DeferredPlace, type DeferredPlaces } from "../../engine/deferred_place.ts";
import type { Finding } from "../../engine/finding.ts";
import type { Observations } from "../../engine/result.ts";
import type { Secrets } from "../../io/secrets.ts";

/** Hands `secrets` every text that a report may show. */
export function addAddressesShown(seen: Observations, secrets: Secrets): void {
  const visited = new Set<DeferredPlaces>();
  function visit(value: unknown): void {
    if (typeof value === "string") secrets.addAddressesIn(value);
    else if (Array.isArray(value)) value.forEach(visit);
    else if (value instanceof DeferredPlace) {
      // Reading an excerpt would work out its place, which takes long.
      if (!visited.has(value.among)) visit(value.among.surroundings);
      visited.add(value.among);
    } else if (value instanceof Object) {
      for (const name in value) if (name !== "rule") visit(value[name as keyof typeof value]);
    }
  }
  const { findings, ...rest } = seen;
  visit(rest);
  let previous: Partial<Finding> = {};
  for (const finding of findings) {
    // Neighbours share most of their members, and a large manifest has very many findings.
    for (const name in finding) {
      const member = name as keyof Finding;
      if (finding[member] !== previous[member] && member !== "rule") visit(finding[member]);
    }
    previous = finding;
  }
}
