const PUBLISHERS = [
  "acme.example.com",
  "northwind.example.org",
  "tools.example.net",
  "kestrel.example.com",
  "labs.example.org",
  "acme.example.com.example.net",
  "fjord.example.net",
];
export const TYPE_LABELS = {
  "application/mcp-server-card+json": "MCP server",
  "application/a2a-agent-card+json": "A2A agent",
  "application/agent-skills+md": "Skill",
};
const SUBJECTS = [
  ["weather", "forecasts", "storm warnings", "rainfall"],
  ["travel", "flights", "hotel rooms", "train tickets"],
  ["finance", "invoices", "exchange rates", "expenses"],
  ["code", "pull requests", "build logs", "dependencies"],
  ["health", "prescriptions", "lab results", "appointments"],
  ["legal", "contracts", "patents", "court rulings"],
  ["retail", "orders", "refunds", "stock levels"],
  ["media", "podcasts", "subtitles", "photos"],
  ["food", "recipes", "café menus", "allergens"],
  ["logistics", "parcels", "customs forms", "delivery routes"],
];
const ACTIONS = ["find", "compare", "summarize", "track", "export", "review", "translate"];
// Queries use words that the rest of an entry lacks, as the words of users do.
const OCCASIONS = ["tomorrow", "overnight", "abroad", "quarterly", "urgently", "offline", "nearby", "cheaply"];
const CITIES = [
  "Lisbon",
  "Nairobi",
  "Osaka",
  "Quito",
  "Tallinn",
  "Perth",
  "Zürich",
  "Denver",
  "Hanoi",
  "Accra",
  "Oslo",
];
const SYLLABLES = [
  "ka",
  "lo",
  "mi",
  "ra",
  "ve",
  "zu",
  "no",
  "ti",
  "be",
  "sha",
  "dor",
  "pel",
  "qui",
  "fen",
  "gar",
  "wy",
];
const ROLES = ["Assistant", "Tools", "Agent", "Desk", "Service"];

/** A different made-up word for each number. */
function brand(number) {
  const digits = [...(number + 256).toString(16)].reverse();
  return digits.map((digit) => SYLLABLES[parseInt(digit, 16)]).join("");
}

const capitalize = (text) => text[0].toUpperCase() + text.slice(1);

/** A function that draws a whole number below a bound. */
export function seededDraws(seed) {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor(state / 2 ** 32 * bound);
  };
}

/** The same valid entries for the same size and seed. */
export function seededEntries(size, seed = 1) {
  const below = seededDraws(seed);
  const pick = (values) => values[below(values.length)];

  return Array.from({ length: size }, (_, number) => {
    const name = brand(number);
    const publisher = pick(PUBLISHERS);
    const [subject, ...things] = pick(SUBJECTS);
    const thing = pick(things);
    const action = pick(ACTIONS);
    const entry = {
      identifier: `urn:air:${publisher}:${subject}:${name}`,
      displayName: `${capitalize(name)} ${capitalize(subject)} ${pick(ROLES)}`,
      type: pick(Object.keys(TYPE_LABELS)),
      url: `https://${publisher}/${subject}/${name}`,
      description: `Helps ${subject} teams to ${action} ${thing} and ${pick(ACTIONS)} ${pick(things)}.`,
      tags: [subject, pick(["free", "paid", "beta"])],
      capabilities: [`${action}_${thing.replace(" ", "_")}`],
      representativeQueries: [
        `${action} ${thing} in ${pick(CITIES)} ${pick(OCCASIONS)}`,
        `what is needed ${pick(OCCASIONS)} between ${pick(CITIES)} and ${pick(CITIES)}?`,
      ],
      version: `${1 + below(3)}.${below(10)}.0`,
      updatedAt: new Date(Date.UTC(2026, 0, 1 + below(300), below(24))).toISOString(),
      metadata: { region: pick(["eu", "us", "apac"]) },
    };
    if (below(3) === 0) {
      entry.trustManifest = {
        identity: `https://${publisher}`,
        attestations: [{ type: pick(["SOC2", "ISO27001"]), uri: `https://${publisher}/audit.pdf` }],
      };
    }
    return entry;
  });
}
