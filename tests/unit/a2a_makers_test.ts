import assert from "node:assert/strict";
import { ClientFactory } from "@a2a-js/sdk/client";
import { checkCard } from "../support/a2a.ts";
import { protoAccepts } from "../support/a2a_proto.ts";
import { RICH_CARDS, RIVAL_CHOICES } from "../support/a2a_rich_cards.ts";
import { HAS_CONSUMERS } from "../support/consumers.ts";
import { makersSchema, mutationsOf } from "../support/mutations.ts";
import { property } from "../support/property.ts";

const JUDGES = { "0.3": makersSchema("a2a-0.3.0.json", "#/definitions/AgentCard"), "1.0": protoAccepts };
const VALUES = { "0.3": ["apiKey", "http", "oauth2", "openIdConnect", "mutualTLS", "cookie"], "1.0": RIVAL_CHOICES };

// Only the specification's prose says what an endpoint and a signature's header hold.
const isProse = ({ rule, message }) => rule.id === "a2a-signature-header" || message.includes("not an absolute URL");
// A refusal that some clients do not share is a warning, which names who refuses.
const namesRefuser = ({ message }) => /(schema|proto) refuses? the/.test(message);

for (const [version, accepts] of Object.entries(JUDGES)) {
  Deno.test(`a ${version} card with every member gets no finding but for its age`, async () => {
    const { findings } = await checkCard(RICH_CARDS[version]);
    assert.deepEqual(findings.map(({ cause }) => cause), version === "0.3" ? ["no supportedInterfaces"] : []);
  });

  property(
    `a ${version} card is refused exactly when the makers' definition refuses it`,
    [mutationsOf(RICH_CARDS[version], { values: VALUES[version], most: 2 })],
    async ({ document }) => {
      const { findings } = await checkCard(JSON.stringify(document));
      const refusals = findings.filter((finding) => finding.severity === "error" || namesRefuser(finding));
      if (accepts(document)) assert.deepEqual(refusals.filter((finding) => !isProse(finding)), []);
      else assert.ok(refusals.length > 0);
      assert.ok(findings.every(({ fix, place, rule }) => fix && (place || rule.id === "artifact-type")));
    },
    { runs: 1000, ignore: !HAS_CONSUMERS },
  );
}

property(
  "a 1.0 card from which the JavaScript SDK makes no client gets a finding",
  [mutationsOf(RICH_CARDS["1.0"], { values: ["GRPC"], most: 3 })],
  async ({ document }) => {
    const isTaken = await new ClientFactory().createFromAgentCard(structuredClone(document)).then(
      () => true,
      () => false,
    );
    if (!isTaken) assert.notEqual((await checkCard(JSON.stringify(document))).findings.length, 0);
  },
  { runs: 1000 },
);
