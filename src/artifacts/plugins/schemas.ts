import pluginMcp from "../../../schemas/plugin-mcp.schema.json" with { type: "json" };
import plugin from "../../../schemas/plugin.schema.json" with { type: "json" };
import { SchemaSet } from "../../document/json/schema_set.ts";

export const PLUGIN_SCHEMAS = new SchemaSet({ plugin, "plugin-mcp": pluginMcp });

export const MANIFEST_MEMBERS = Object.keys(plugin.properties);
export const AUTHOR_MEMBERS = Object.keys(plugin.properties.author.properties);
export const MCP_CONFIG_MEMBERS = Object.keys(pluginMcp.properties);

const [stdio, remote] = pluginMcp.properties.mcpServers.additionalProperties.allOf;
export const STDIO_MEMBERS = ["type", ...Object.keys(stdio.then.properties)];
export const REMOTE_MEMBERS = ["type", ...Object.keys(remote.then.properties)];
