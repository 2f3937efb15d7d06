import type { PathProblem } from "../../document/document.ts";
import { isObject, type JsonObject, member } from "../../document/json/value.ts";
import { listed, quote } from "../../text/phrases.ts";
import { renameFix } from "../schema_problems.ts";
import { type CardVersion, isEmpty, type Placed, stringsAt, valuesAt } from "./card.ts";
import { a2aSecurity } from "./rules.ts";

/** The "type" of each scheme in 0.3, and the key that wraps it in 1.0. */
export const SCHEME_KINDS = [
  { type: "apiKey", wrapper: "apiKeySecurityScheme" },
  { type: "http", wrapper: "httpAuthSecurityScheme" },
  { type: "oauth2", wrapper: "oauth2SecurityScheme" },
  { type: "openIdConnect", wrapper: "openIdConnectSecurityScheme" },
  { type: "mutualTLS", wrapper: "mtlsSecurityScheme" },
];

const REQUIREMENTS = {
  "0.3": { key: "security", example: '[{ "NAME": [] }]' },
  "1.0": { key: "securityRequirements", example: '[{ "schemes": { "NAME": { "list": [] } } }]' },
};

const KEY_LOCATIONS = ["header", "query", "cookie"];

/** What the schemas cannot say: the other version's style, and names that lead nowhere. */
export function* securityProblems(card: JsonObject, versions: CardVersion[]): Generator<PathProblem> {
  // Only 0.3 leaves a null here, and its schema reports that.
  // Schemes under a misspelled name have had their finding too.
  const { securitySchemes: schemes = renameFix(card, "securitySchemes") ? null : {} } = card;
  for (const [name, scheme] of Object.entries(isObject(schemes) ? schemes : {})) {
    const problems = [...styleProblems(name, scheme, versions), ...unknownKeyLocations(scheme)];
    for (const problem of problems) yield { ...problem, path: ["securitySchemes", name, ...problem.path] };
  }
  for (const { value, path } of [{ value: card, path: [] }, ...valuesAt(card, "skills.*")]) {
    for (const problem of requirementProblems(value, schemes, versions)) {
      yield { ...problem, path: [...path, ...problem.path] };
    }
  }
}

export function isWrappedOnly(scheme: unknown): boolean {
  return member(scheme, "type") === undefined && SCHEME_KINDS.some(({ wrapper }) => isObject(member(scheme, wrapper)));
}

function* styleProblems(name: string, scheme: unknown, versions: CardVersion[]): Generator<PathProblem> {
  if (!isObject(scheme)) return;
  const tagged = SCHEME_KINDS.find(({ type }) => scheme.type === type);
  const wrapped = SCHEME_KINDS.find(({ wrapper }) => scheme[wrapper] != null);
  const problem = (version: CardVersion, consequence: string, fix: string): PathProblem => {
    const cause = `the security scheme ${quote(name)} is not written as A2A ${version} writes one`;
    return { rule: a2aSecurity, path: [], message: `${cause}, so ${consequence}`, cause, fix };
  };
  if (versions.includes("0.3")) {
    if (!wrapped || !isWrappedOnly(scheme)) return;
    const fix = `give it the "type" "${wrapped.type}", with its other members beside that`;
    yield problem("0.3", "the makers' 0.3 schema refuses the card", fix);
  } else if (!wrapped && !SCHEME_KINDS.some(({ wrapper }) => renameFix(scheme, wrapper))) {
    const wrappers = listed((tagged ? [tagged] : SCHEME_KINDS).map(({ wrapper }) => `"${wrapper}"`), "or");
    yield problem("1.0", "the makers' proto reads it as empty", `put its members inside ${wrappers}, without "type"`);
  }
}

function unknownKeyLocations(scheme: unknown): PathProblem[] {
  return stringsAt(scheme, "apiKeySecurityScheme.location")
    .filter(({ value }) => value !== "" && !KEY_LOCATIONS.includes(value))
    .map(({ value, path }) => ({
      rule: a2aSecurity,
      path,
      message: `the location ${quote(value)} is not one that A2A defines, so clients cannot tell where to send the key`,
      fix: `write ${listed(KEY_LOCATIONS.map((location) => `"${location}"`), "or")}`,
    }));
}

/** `holder` is the card or one of its skills, and paths start there. */
function* requirementProblems(holder: unknown, schemes: unknown, versions: CardVersion[]): Generator<PathProblem> {
  const own = REQUIREMENTS[versions[0]];
  for (const version of ["0.3", "1.0"] as const) {
    const { key, example } = REQUIREMENTS[version];
    const requirements = member(holder, key);
    if (requirements == null || isEmpty(requirements)) continue;
    if (!versions.includes(version)) {
      if (member(holder, own.key) != null) continue;
      const message = `"${key}" belongs to A2A ${version}, so clients of this ${versions[0]} card ignore it`;
      yield { rule: a2aSecurity, path: [key], atKey: true, message, fix: `write "${own.key}": ${own.example}` };
    } else if (version === "1.0" && Array.isArray(requirements) && requirements.some(lacksSchemes)) {
      const message = `"${key}" is not written as A2A ${version} writes it`;
      yield { rule: a2aSecurity, path: [key], message, fix: `write "${key}": ${example}` };
    } else if (isObject(schemes)) {
      const uses = valuesAt(holder, version === "1.0" ? `${key}.*.schemes` : `${key}.*`);
      for (const use of uses) yield* undeclaredSchemes(use, schemes);
    }
  }
}

function lacksSchemes(requirement: unknown): boolean {
  return isObject(requirement) && !isEmpty(requirement) && requirement.schemes === undefined;
}

function undeclaredSchemes({ value, path }: Placed, schemes: JsonObject): PathProblem[] {
  return Object.keys(isObject(value) ? value : {}).filter((name) => !Object.hasOwn(schemes, name)).map((name) => ({
    rule: a2aSecurity,
    path: [...path, name],
    atKey: true,
    message: `the security scheme ${quote(name)} is used but not declared`,
    fix: `declare ${quote(name)} in "securitySchemes", or use a name that is declared there`,
  }));
}
