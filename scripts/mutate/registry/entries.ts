const TOPICS = ["weather", "invoice", "flight", "recipe", "contract", "parcel", "music"];
const ACTIONS = ["find", "compare", "summarize", "translate", "track"];
const PLACES = ["Oslo", "Lima", "Accra", "Hanoi"];
const TYPES = ["application/a2a-agent-card+json", "application/mcp-server-card+json", "application/ai-skill+md"];

export const NAMESPACE = "https://terms.example/ns#";

/** The cycles have different lengths, so that no term follows from another. */
function entry(n: number, publisher: string): Record<string, unknown> {
  const [topic, action, place] = [TOPICS[n % 7], ACTIONS[n % 5], PLACES[n % 4]];
  return {
    "@context": ["https://agenticresourcediscovery.org/context/v1", { shop: NAMESPACE }],
    identifier: `urn:air:${publisher}:agent:${topic}-${n}`,
    displayName: `${place} ${topic} ${action} ${n}`,
    type: TYPES[n % 3],
    url: `https://${publisher}/${topic}-${n}.json`,
    description: `A service to ${action} ${topic} records.`,
    representativeQueries: [`${action} my ${topic}`, `${topic} help near ${place}`],
    tags: [topic, `team-${n % 23}`],
    capabilities: [`${action}Tool`, n % 2 ? "Export" : "Import"],
    updatedAt: new Date(Date.UTC(2026, 0, 1 + n * 37 % 101)).toISOString(),
    metadata: { tier: n % 11 < 4 ? "free" : "paid" },
    trustManifest: {
      identity: `https://${publisher}`,
      attestations: [{ type: n % 13 < 5 ? "SOC2" : "GDPR", uri: `https://${publisher}/audit.pdf` }],
    },
    "shop:region": n % 17 < 6 ? "north" : "south",
  };
}

/** More than the largest page holds. */
export const OWN_ENTRIES = Array.from(
  { length: 127 },
  (_, n) => entry(n, n % 19 < 9 ? "alder.example" : n % 19 < 16 ? "birch.example" : "cedar.example"),
);

/** A few are in both registries. */
export const UPSTREAM_ENTRIES = [
  ...Array.from({ length: 31 }, (_, n) => entry(200 + n, "partner.example")),
  ...OWN_ENTRIES.slice(10, 17),
];
