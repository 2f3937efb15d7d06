import type { PathProblem } from "../../document/document.ts";
import { nameOfPath } from "../../document/json/schema_fault.ts";
import { isObject, type JsonObject, type Path } from "../../document/json/value.ts";
import { bareName } from "../../text/near_miss.ts";
import { quote } from "../../text/phrases.ts";
import type { CardVersion } from "./card.ts";
import { CARD_MESSAGE, fieldName, type Message } from "./proto_fields.ts";
import { a2aUnreadMember } from "./rules.ts";

/** The names of 1.0, and those that 0.3 has besides. A 0.3 scheme holds its members without a wrapper. */
const OLDER_CARD: Message = {
  ...CARD_MESSAGE,
  security: {},
  additionalInterfaces: {},
  supportsAuthenticatedExtendedCard: {},
  capabilities: { isRequired: true, message: { ...CARD_MESSAGE.capabilities.message, stateTransitionHistory: {} } },
  skills: { message: { ...CARD_MESSAGE.skills.message, security: {} } },
  securitySchemes: {
    isMap: true,
    message: Object.assign({}, ...Object.values(CARD_MESSAGE.securitySchemes.message!).map(({ message }) => message)),
  },
};

/** Optional members whose name is right but for its case or separators. The schemas report the required ones. */
export function misspelledMembers(card: JsonObject, version: CardVersion): PathProblem[] {
  function* within(holder: unknown, message: Message, start: Path): Generator<PathProblem> {
    if (!isObject(holder)) return;
    for (const [key, value] of Object.entries(holder)) {
      const path = [...start, key];
      const name = version === "1.0" || Object.hasOwn(message, key) ? fieldName(key, message) : undefined;
      if (name === undefined) {
        const meant = Object.keys(message).find((each) => bareName(each) === bareName(key));
        if (meant && !message[meant].isRequired && !Object.hasOwn(holder, meant)) yield misspelling(path, key, meant);
        continue;
      }
      const { message: inner, isMap } = message[name];
      if (!inner) continue;
      if (Array.isArray(value)) {
        for (const [index, item] of value.entries()) yield* within(item, inner, [...path, index]);
      } else if (isMap && isObject(value)) {
        for (const [label, item] of Object.entries(value)) yield* within(item, inner, [...path, label]);
      } else yield* within(value, inner, path);
    }
  }
  return [...within(card, version === "1.0" ? CARD_MESSAGE : OLDER_CARD, [])];
}

function misspelling(path: Path, key: string, meant: string): PathProblem {
  return {
    rule: a2aUnreadMember,
    path,
    atKey: true,
    cause: `misspelled ${meant}`,
    message: `A2A spells ${nameOfPath(path)} as "${meant}", so clients that read only that name ignore it`,
    fix: `rename ${quote(key)} to "${meant}"`,
    replacement: meant,
  };
}
