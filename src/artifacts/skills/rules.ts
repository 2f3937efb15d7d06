import { described, type Rule, type RuleExample, rulesOf } from "../../engine/rule.ts";
import { artifactExample, EXAMPLE_SKILL } from "../content_rules.ts";
import { KNOWN_FORMATS } from "../known_formats.ts";

export const SKILLS_PROFILE = "artifact/skills";
const SKILL_FILE_TYPE: string = KNOWN_FORMATS.skillFile.types[0];

export const skillRule = rulesOf(SKILLS_PROFILE);

function replacing(right: string, wrong: string): RuleExample {
  return artifactExample(SKILL_FILE_TYPE, EXAMPLE_SKILL.replace(right, wrong), EXAMPLE_SKILL);
}

export const skillFrontMatter: Rule = skillRule({
  id: "skill-front-matter",
  severity: "error",
  core: true,
  requirement: "A SKILL.md is UTF-8 text that starts with a YAML mapping between two --- lines. " +
    "A byte order mark before it, or a space after the first ---, is a warning.",
  why: "An agent learns that a skill exists, and when to use it, from the front matter alone.",
  spec: "Agent Skills, SKILL.md format",
  example: () => replacing("Reads a tide table.", "Use when: a tide is asked for."),
});

export const skillName: Rule = skillRule({
  id: "skill-name",
  severity: "error",
  requirement: "A skill's name is 1 to 64 lower-case letters, digits and single inner hyphens. " +
    "Letters outside ASCII are a warning.",
  why: "The name becomes a folder and a command, and agents skip a skill whose name they refuse.",
  spec: "Agent Skills, name",
  example: () => replacing("tides", "Tide Tables"),
});

export const skillFolder: Rule = skillRule({
  id: "skill-folder",
  severity: "error",
  requirement: "The folder that holds a SKILL.md has the skill's name. Outside a plugin, a difference is a warning. " +
    "So is a file name in another case, such as Skill.md. A repository's own folder may have any name.",
  why: "An agent that loads skills from folders may skip one whose two names differ.",
  spec: "Agent Skills, name",
  example: () => ({
    kind: "description",
    bad: "A plugin holds skills/tide-tables/SKILL.md, whose name is tides.",
    good: "A plugin holds skills/tides/SKILL.md, whose name is tides.",
  }),
});

export const skillDescription: Rule = skillRule({
  id: "skill-description",
  severity: "error",
  requirement: "A skill has a description of 1 to 1,024 characters.",
  why: "An agent chooses among its skills by their descriptions.",
  spec: "Agent Skills, description",
  example: () => replacing("description: Reads a tide table.\n", ""),
});

export const skillOptionalFields: Rule = skillRule({
  id: "skill-optional-fields",
  severity: "error",
  requirement: "A skill's compatibility is 1 to 500 characters. It is a warning if license or allowed-tools is not " +
    "a string, or if metadata is not a mapping of strings, or holds a key that agents read only at the top level.",
  why: "Agents read these fields as text, and may refuse the skill or drop the field otherwise.",
  spec: "Agent Skills, optional fields",
  example: () => replacing("\n---", '\ncompatibility: ""\n---'),
});

export const skillPortable: Rule = skillRule({
  id: "skill-portable",
  severity: "warning",
  requirement: "The front matter has only the keys that Agent Skills defines, and no [a, b] or {a: b} forms, " +
    "anchors, tags or tabs. " +
    "A key that agents act on is a note, and should stay where it is.",
  why: "The specification is silent on these, but its reference validator rejects them.",
  spec: "Agent Skills, reference validator",
  example: () => replacing("\n---", "\nversion: 1.0.0\n---"),
});

export const skillLinks: Rule = skillRule({
  id: "skill-links",
  severity: "warning",
  requirement: "Each relative link in a SKILL.md leads to a file or folder inside the skill.",
  why: "A skill with a broken link installs, and then fails when an agent needs the file.",
  spec: "Agent Skills, file references",
  example: () => artifactExample(SKILL_FILE_TYPE, `${EXAMPLE_SKILL}\nSee [the units](../units.md).\n`, EXAMPLE_SKILL),
});

export const skillLength: Rule = skillRule({
  id: "skill-length",
  severity: "note",
  requirement: "The instructions in a SKILL.md have at most 500 lines and 50,000 characters.",
  why: "An agent loads all of them whenever it uses the skill, and linked files only when it needs them.",
  spec: "Agent Skills, progressive disclosure",
  example: described("A SKILL.md has 900 lines.", "It has 200, and links to references/details.md for the rest."),
});
