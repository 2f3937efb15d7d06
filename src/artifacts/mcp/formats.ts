import type { ArtifactFormat } from "../format.ts";
import { KNOWN_FORMATS } from "../known_formats.ts";
import { onDemand } from "../on_demand.ts";
import { MCP_RULES } from "./rules.ts";
import { certaintyOf, shapeOf } from "./shape.ts";

const checks = onDemand(() => import("./check_card.ts"));

const serverCard: ArtifactFormat = {
  ...KNOWN_FORMATS.mcpCard,
  rules: MCP_RULES,
  recognises: (artifact) => shapeOf(artifact) === "registry" ? undefined : certaintyOf(artifact),
  check: async (artifact, inspection) => (await checks()).checkCard(artifact, inspection),
};

const serverJson: ArtifactFormat = {
  ...KNOWN_FORMATS.mcpServerJson,
  rules: MCP_RULES,
  check: serverCard.check,
  recognises: (artifact) => shapeOf(artifact) === "registry" ? certaintyOf(artifact) : undefined,
};

export const MCP_FORMATS: ArtifactFormat[] = [serverCard, serverJson];
