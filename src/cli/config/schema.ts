import config from "../../../schemas/config.schema.json" with { type: "json" };
import { SchemaSet } from "../../document/json/schema_set.ts";
import { ALL_RULES } from "../options/all_rules.ts";

const properties = Object.fromEntries(ALL_RULES.map(({ id, severity, requirement, precondition }) => [id, {
  description: `${requirement} Default: ${severity}.`,
  ...precondition ? { enum: [severity] } : config.properties.rules.additionalProperties,
}]));
const rules = { ...config.properties.rules, properties, additionalProperties: false };

/** The schema of ard-check.json with every rule of this release in it, for editors to complete. */
export const CONFIG_SCHEMAS = new SchemaSet({ config: { ...config, properties: { ...config.properties, rules } } });
