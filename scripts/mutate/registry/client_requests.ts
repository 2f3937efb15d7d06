import { NAMESPACE } from "./entries.ts";

/** A path, and the body to post to it, if any. */
export type ClientRequest = [path: string, body?: unknown];

const A2A = "application/a2a-agent-card+json";
const MCP = "application/mcp-server-card+json";

const FILTERS = [
  {},
  { type: [A2A] },
  { type: MCP },
  { type: [A2A, MCP], tags: ["weather", "team-3"] },
  { capabilities: ["Export"] },
  { publisher: ["birch.example", "partner.example"] },
  { "metadata.tier": ["free"] },
  { "trustManifest.attestations.type": ["SOC2"] },
  { "metadata.absent.deeper": ["x"] },
  { "store:region": ["north"] },
];
const QUERIES = [
  ...["service", "Compare my WEATHER, please", "Oslo", "records 12", "zebra", "?"].map((text) => ({ text })),
  ...FILTERS.map((filter) => ({ text: "flight weather", filter, "@context": { store: NAMESPACE } })),
];
const FACETS = [
  { field: "type" },
  { field: "tags" },
  { field: "publisher", limit: 2 },
  { field: "capabilities", minCount: 26 },
  { field: "store:region" },
];
const LIST_PARAMETERS: Record<string, string>[] = [
  {},
  ...["1", "50", "127", "0", "many"].map((pageSize) => ({ pageSize })),
  ...["displayName", "displayName DESC", "updatedAt", "updatedAt DESC", "colour"].map((orderBy) => ({ orderBy })),
  ...[
    `type = '${A2A}'`,
    `type = '${A2A},${MCP}' AND updatedAfter > '2026-02-07'`,
    "publisherId = 'cedar.example'",
    "displayName = 'OSLO'",
    "colour = 'red'",
    "nonsense",
  ].map((filter) => ({ filter })),
  { filter: `type = '${MCP}'`, orderBy: "updatedAt DESC", pageSize: "21" },
  { pageToken: "junk" },
  { pageToken: "" },
];

/** What clients ask, legal or not, drawn from the specification alone. Each is followed to its later pages. */
export const CLIENT_REQUESTS: ClientRequest[] = [
  ...[
    ...QUERIES.map((query) => ({ query, pageSize: 100 })),
    ...[undefined, "auto", "referrals", "none", "sideways"].flatMap((federation) => [
      { query: { text: "track music" }, federation },
      { query: { text: "service", filter: { tags: ["recipe"] } }, federation, pageSize: 9 },
    ]),
    ...[1, 101, 0, -1, 1.5].map((pageSize) => ({ query: { text: "service" }, pageSize })),
    ...["", "junk"].map((pageToken) => ({ query: { text: "parcel" }, pageToken })),
    {},
    { query: {} },
    "{",
  ].map((body): ClientRequest => ["/search", body]),
  ...[
    ...[undefined, {}, { filter: { type: [MCP] } }, ...QUERIES].map((query) => ({
      query,
      resultType: { facets: FACETS },
    })),
    {},
    { resultType: { facets: [{}] } },
    "{",
  ].map((body): ClientRequest => ["/explore", body]),
  ...LIST_PARAMETERS.map((parameters): ClientRequest => [`/agents?${new URLSearchParams(parameters)}`]),
  ["/absent"],
];
