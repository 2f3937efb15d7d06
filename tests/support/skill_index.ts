import { INDEX_SCHEMA } from "../../src/artifacts/skills/index_rules.ts";
import { sha256 } from "./trust.ts";

const description = "Looks up the next high water.";
export const SKILL = `---\nname: tides\ndescription: ${description}\n---\n\nAsk for the port.\n`;

export function indexOf(url, skill = SKILL) {
  const listing = { name: "tides", type: "skill-md", description, url, digest: sha256(skill) };
  return JSON.stringify({ $schema: INDEX_SCHEMA, skills: [listing] });
}
