import { isObject, member } from "../../document/json/value.ts";
import type { Artifact, ArtifactFormat } from "../format.ts";
import { KNOWN_FORMATS } from "../known_formats.ts";
import { onDemand } from "../on_demand.ts";
import { valuesAt } from "./card.ts";
import { A2A_RULES } from "./rules.ts";

const checks = onDemand(() => import("./check_card.ts"));

const OWN_MEMBERS = [
  "supportedInterfaces",
  "supported_interfaces",
  "defaultInputModes",
  "default_input_modes",
  "defaultOutputModes",
  "default_output_modes",
  "preferredTransport",
];

function recognises({ json, name }: Artifact): "surely" | "perhaps" | undefined {
  if (!isObject(json)) return undefined;
  const has = (key: string): boolean => member(json, key) !== undefined;
  // Some MCP cards borrow members of an agent card.
  const mayBeMcp = ["serverInfo", "remotes", "transport"].some(has);
  if (OWN_MEMBERS.some(has)) return mayBeMcp ? "perhaps" : "surely";
  if (/(^|[/\\.])agent(-card)?\.json$/.test(name)) return "perhaps";
  const isAgentLike = valuesAt(json, "skills.*.id").length > 0 ||
    (has("capabilities") && (has("skills") || has("url")));
  return isAgentLike && has("name") && !mayBeMcp ? "perhaps" : undefined;
}

export const A2A_FORMATS: ArtifactFormat[] = [
  {
    ...KNOWN_FORMATS.a2aCard,
    rules: A2A_RULES,
    recognises,
    check: async (artifact, inspection) => (await checks()).checkCard(artifact, inspection),
  },
];
