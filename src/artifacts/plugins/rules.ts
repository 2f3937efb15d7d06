import { type Rule, rulesOf } from "../../engine/rule.ts";
import { archiveRules } from "../archive/rules.ts";

const spec = "Agent Plugins 1.0.0";
const pluginRule = rulesOf("artifact/plugins");

export const PLUGIN_ARCHIVE = archiveRules("plugin", "plugin.json", spec);

export const pluginManifest: Rule = pluginRule({
  id: "plugin-manifest",
  severity: "error",
  core: true,
  requirement: "A plugin.json names its schema and the plugin, and its optional members have the right types.",
  why: "Clients refuse a plugin whose manifest is invalid. They only ignore unknown root members and bad extensions.",
  spec,
  example: () => ({ kind: "description", bad: 'A plugin named "Tide Tables".', good: 'A plugin named "tide-tables".' }),
});

export const pluginMcp: Rule = pluginRule({
  id: "plugin-mcp",
  severity: "error",
  core: true,
  requirement: "Each server in a plugin's mcp.json has only the members of its type, and one program or an HTTPS URL.",
  why: "Clients skip a server that they cannot start or reach safely, so the plugin loses its tools.",
  spec,
  example: () => ({
    kind: "description",
    bad: 'A stdio server with the command "node server.js".',
    good: 'A stdio server with the command "node" and the args ["server.js"].',
  }),
});

export const pluginSkills: Rule = pluginRule({
  id: "plugin-skills",
  severity: "warning",
  requirement: "Each skill of a plugin is at skills/<name>/SKILL.md.",
  why: "Clients look exactly one folder deep, and miss a skill that is anywhere else.",
  spec,
  example: () => ({
    kind: "description",
    bad: "A plugin with skills/sea/tides/SKILL.md.",
    good: "A plugin with skills/tides/SKILL.md.",
  }),
});
