import { isObject, type JsonObject } from "../../document/json/value.ts";
import { parseUrl } from "../../io/http/url.ts";
import { kindOf } from "../../text/phrases.ts";
import type { Artifact, ArtifactFacts } from "../format.ts";
import type { Inspection } from "../inspection.ts";
import { checkCurrentCard } from "./current_card.ts";
import { type Endpoint, endpointsOf, variablesIn } from "./endpoints.ts";
import { domainInName } from "./namespace.ts";
import { checkDraftCard, checkHomeMadeCard } from "./other_shapes.ts";
import { checkOlderEndpoints } from "./remotes.ts";
import { mcpCard } from "./rules.ts";
import { checkServerJson, checkServerJsonAsCard } from "./server_json.ts";
import { checkServing } from "./serving.ts";
import { type CardShape, isOfferedAsCard, shapeOf, textAt } from "./shape.ts";

export async function checkCard(artifact: Artifact, inspection: Inspection): Promise<ArtifactFacts> {
  const { json: card, headers } = artifact;
  if (!isObject(card)) {
    const fix = 'write one object with "$schema", "name", "version", "description" and "remotes"';
    inspection.report({ rule: mcpCard, path: [], message: `the card is ${kindOf(card)}, but must be an object`, fix });
    return {};
  }
  const shape = shapeOf(artifact);
  const isCard = shape !== "registry" || isOfferedAsCard(artifact);
  if (shape === "current") await checkCurrentCard(artifact, card, inspection);
  else if (shape === "draft") checkDraftCard(artifact, inspection);
  else if (!isCard) checkServerJson(artifact, card, inspection);
  else if (shape === "registry") checkServerJsonAsCard(card, inspection);
  else checkHomeMadeCard(card, inspection);
  if (headers && isCard) await checkServing(headers, inspection);
  const endpoints = endpointsOf(card, shape);
  if (shape === "draft" || shape === "home-made") checkOlderEndpoints(card, endpoints, inspection);
  const facts = await factsOf(card, shape, endpoints);
  if (inspection.isLive) await (await import("./live.ts")).checkLive(endpoints, facts.version, inspection);
  return facts;
}

async function factsOf(card: JsonObject, shape: CardShape, endpoints: Endpoint[]): Promise<ArtifactFacts> {
  // In the draft, the version at the top is that of the card's format.
  const server = shape === "draft" ? card.serverInfo : card;
  const name = textAt(server, "name");
  const hosts = endpoints.map(({ address }) => parseUrl(address)?.hostname);
  hosts.push((await domainInName(name))?.domain);
  return {
    name,
    title: textAt(server, "title"),
    description: textAt(card, "description") ?? textAt(server, "description"),
    version: textAt(server, "version"),
    hosts: [...new Set(hosts)].filter((host): host is string => !!host && variablesIn(host).length === 0),
  };
}
