import type { Problem } from "../../document/document.ts";
import { member } from "../../document/json/value.ts";
import { parseYaml } from "../../document/yaml/parse_text.ts";
import { number } from "../../text/phrases.ts";
import { LONGEST_DESCRIPTION, nameFault, textFault } from "./fields.ts";
import { skillDescription, skillName } from "./rules.ts";

const LONGEST_FIELD_READ = 16_384;
const NEXT_FIELD = /[\r\n][^\s]/;

const REQUIRED_FIELDS = [
  { key: "name", rule: skillName, faultOf: nameFault },
  {
    key: "description",
    rule: skillDescription,
    faultOf: (value: unknown) => textFault("description", value, LONGEST_DESCRIPTION),
  },
];

/** For front matter that is past a limit: the errors that the name and the description show, each read alone. */
export function* errorsOfFieldsAlone(yamlText: string, offset: number): Generator<Problem> {
  for (const { key, rule, faultOf } of REQUIRED_FIELDS) {
    if (!yamlText.includes(key)) {
      yield { rule, message: `the front matter has no "${key}"`, fix: `add a line "${key}: …"`, range: [0, 3] };
    }
    const start = yamlText.search(new RegExp(`^${key}:`, "m"));
    if (start < 0) continue;
    const [field] = yamlText.slice(start).split(NEXT_FIELD, 1);
    const isCut = field.length > LONGEST_FIELD_READ;
    const openQuote = /^\w+:\s*(["']?)/.exec(field)![1];
    const yaml = parseYaml(isCut ? field.slice(0, LONGEST_FIELD_READ).replace(/[\\"']+$/, "") + openQuote : field);
    const value = "value" in yaml ? member(yaml.value, key) : undefined;
    const fault = typeof value === "string" ? faultOf(value) : undefined;
    if (!fault || fault.severity) continue;
    const message = isCut ? `${key} takes up more than ${number(LONGEST_FIELD_READ)} characters` : fault.message;
    const fix = isCut ? "shorten it" : fault.fix;
    yield { rule, message, fix, range: [offset + start, offset + start + key.length] };
  }
}
