import { described, type Rule } from "../../engine/rule.ts";
import { artifactExample } from "../content_rules.ts";
import { KNOWN_FORMATS } from "../known_formats.ts";
import { skillRule } from "./rules.ts";

const INDEX_TYPE: string = KNOWN_FORMATS.skillIndex.types[0];
export const INDEX_SCHEMA = "https://schemas.agentskills.io/discovery/0.2.0/schema.json";

const SPEC = "Agent Skills Discovery 0.2.0 (draft)";

export const indexVersion: Rule = skillRule({
  id: "skill-index-version",
  severity: "warning",
  requirement: "A skill index names version 0.2.0 in $schema. A sound index of version 0.1 is a warning.",
  why: "Clients choose how to read an index by that exact text, and skip an index whose version they do not know.",
  spec: SPEC,
  example: () => artifactExample(INDEX_TYPE, { skills: [] }, { $schema: INDEX_SCHEMA, skills: [] }),
});

export const indexFields: Rule = skillRule({
  id: "skill-index-fields",
  severity: "error",
  core: true,
  requirement: "Each skill in an index has a valid name, description, type, url and digest.",
  why: "A client needs all five to choose a skill, get it and trust it.",
  spec: SPEC,
  example: described(
    'A skill in the index has "sha256" where "digest" is expected.',
    'Its "digest" is "sha256:" and 64 lower-case hex digits.',
  ),
});

export const indexTarget: Rule = skillRule({
  id: "skill-index-target",
  severity: "error",
  requirement: "The url of each skill in an index gives a file of the stated type. A web page there is a warning.",
  why: "A skill that cannot be downloaded cannot be used.",
  spec: SPEC,
  example: described("The url of a listed skill answers 404.", "The url gives the skill's SKILL.md."),
});

export const indexDigest: Rule = skillRule({
  id: "skill-index-digest",
  severity: "error",
  requirement: "The digest of each skill in an index is the SHA-256 of the file at its url.",
  why: "Clients must discard a download that does not match its digest.",
  spec: SPEC,
  example: described(
    "SKILL.md was edited after the index was written.",
    "The index is written again whenever SKILL.md changes.",
  ),
});

export const indexAgreement: Rule = skillRule({
  id: "skill-index-agreement",
  severity: "warning",
  requirement: "An index gives each skill the name that the skill gives itself. Another description is a note.",
  why: "An agent chooses a skill from the index, but then loads it under the name in its front matter.",
  spec: SPEC,
  example: described(
    'The index lists "tide-tables", whose SKILL.md has the name "tides".',
    'Both have the name "tides".',
  ),
});

export const indexContentType: Rule = skillRule({
  id: "skill-index-content-type",
  severity: "warning",
  requirement: "An index is served as application/json, a SKILL.md as text/markdown or text/plain, " +
    "and an archive as application/zip or application/gzip.",
  why: "The draft demands these types, and tells clients to choose how to unpack an archive by its type.",
  spec: SPEC,
  example: described("A listed SKILL.md is served as application/octet-stream.", "It is served as text/markdown."),
});

export const indexInstaller: Rule = skillRule({
  id: "skill-index-installer",
  severity: "error",
  requirement: "The skills installer can take each skill in an index whole. One that it takes in part is a warning.",
  why: "That installer refuses some things that the draft allows, and leaves the skill out without a word.",
  spec: "The npm package skills 1.7.4",
  example: described(
    'A listed archive was made with "tar -czf ../tides.tar.gz .", so its paths start with "./".',
    'It was made with "tar -czf ../tides.tar.gz *".',
  ),
});
