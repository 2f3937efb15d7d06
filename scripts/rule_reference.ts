import { ALL_RULES } from "../src/cli/options/all_rules.ts";
import type { Rule } from "../src/engine/rule.ts";

const INTRODUCTION = `# Rules

Generated from the rule declarations by \`deno task generate\`. \`ard-check explain <rule>\` prints the same offline.

An **error** breaks a MUST, or gives a conforming consumer wrong data. A **warning** breaks a SHOULD, hurts discovery,
or marks a point where the specification's own documents disagree. A **note** is information. A profile is met when
none of its checks has an error and its **core** checks really ran.
`;

/** As Markdown, with a line for each sentence. */
const prose = (text: string): string => text.replace(/[<*]/g, "\\$&").replace(/\. (?=[A-Z])/g, ".\n");

function ruleSection({ id, severity, core, requirement, why, spec, example }: Rule): string {
  const { kind, bad, good } = example();
  const fenced = (label: string, text: string): string => `${label} (${kind}):\n\n\`\`\`text\n${text}\n\`\`\`\n`;
  const facts = `*${severity}${core ? ", core" : ""}; ${spec}*`;
  return [
    `### ${id}\n`,
    `${facts}\n`,
    `${prose(requirement)}\n${prose(why)}\n`,
    fenced("Bad", bad),
    fenced("Good", good),
  ].join("\n");
}

export function ruleReference(): string {
  const profiles = [...Map.groupBy(ALL_RULES, ({ profile }) => profile)];
  const sections = profiles.flatMap(([profile, rules]) => [`## ${profile}\n`, ...rules.map(ruleSection)]);
  return [INTRODUCTION, ...sections].join("\n");
}
