import { member } from "../document/json/value.ts";
import type { Rule } from "../engine/rule.ts";
import { essenceOf, isJsonType } from "../io/http/media_type.ts";
import { quote } from "../text/phrases.ts";
import { artifactType, contentRule } from "./content_rules.ts";
import type {
  Artifact,
  ArtifactFacts,
  ArtifactFormat,
  ArtifactSource,
  Certainty,
  KnownFormat,
  Shape,
} from "./format.ts";
import { ARTIFACT_FORMATS } from "./formats.ts";
import type { Inspection } from "./inspection.ts";
import { reportJsonText } from "./json_text.ts";
import { cardMistakenFor } from "./lookalikes.ts";
import { isTar, isUnpackedTar, type ReadArtifact, readArtifact } from "./read_artifact.ts";

export interface CheckedArtifact {
  format: ArtifactFormat;
  facts: ArtifactFacts;
}

// Upstream gives these types no settled meaning, so what is found under them can only draw warnings.
const LOOSE_TYPES = new Set<unknown>(["application/agent-card+json", "application/agent-skills+json"]);
const LOOSELY_CHECKED = new Set<unknown>(["application/a2a-agent-card+json", "application/agent-skills+json"]);
const LOOSE_SKILL_TYPE = /^application\/ai-skill\b/;

/** The cause of the finding about a file that has only the name of a card. */
export const LOOKALIKE = "only named like a card";

const SHAPE_IN_WORDS: Record<Shape, string> = {
  json: "JSON",
  zip: "a zip archive",
  gzip: "gzip data",
  html: "an HTML page",
  empty: "empty",
  other: "something else",
};

/** The format that content plainly has, and under "perhaps", the one that it most likely means to have. */
type Recognition = Record<Certainty, ArtifactFormat | undefined>;

export async function recognise(artifact: Artifact): Promise<Recognition> {
  const candidates = ARTIFACT_FORMATS.filter(({ shape }) => shape === artifact.shape);
  const answers = await Promise.all(candidates.map((format) => format.recognises(artifact)));
  const surely = candidates[answers.indexOf("surely")];
  return { surely, perhaps: surely ?? candidates[answers.indexOf("perhaps")] };
}

function formatsNamedBy(type: string): ArtifactFormat[] {
  const isSkillProfile = /^text\/markdown\s*;.*urn:air:agent-skills/i.test(type);
  const essence = isSkillProfile ? "application/agent-skills+md" : essenceOf(type);
  return ARTIFACT_FORMATS.filter(({ types }) => types.includes(essence!));
}

/** Checks an artifact as its type says, or without one, as what it is. Undefined when no format could be applied. */
export async function checkArtifact(source: ArtifactSource, from: Inspection): Promise<CheckedArtifact | undefined> {
  const { type } = source;
  const isJsonExpected = type === undefined ? /\.json$/i.test(source.name) : isJsonType(type);
  const read = await readArtifact(source, from, isJsonExpected);
  const named = type === undefined || LOOSE_TYPES.has(essenceOf(type)) ? [] : formatsNamedBy(type);
  const isLoose = type !== undefined && named.length === 0;
  const choice = new FormatChoice(read, await recognise(read.artifact), from);
  let format: ArtifactFormat | undefined;
  if (type === undefined) format = choice.byContent();
  else format = isLoose ? choice.byLooseType(type) : choice.byType(type, named);
  if (!format) return undefined;
  const inspection = read.inspection.with({ isLowered: isLoose });
  inspection.ran(artifactType);
  if (read.repeated) reportJsonText(read);
  return { format, facts: await format.check(read.artifact, inspection) };
}

/** For JSON that the caller checks itself. Where the artifact is something else, it reports that. */
export async function isJsonOfKind(
  source: ArtifactSource,
  from: Inspection,
  title: string,
  isOfKind: (json: unknown) => boolean,
): Promise<boolean> {
  const read = await readArtifact(source, from, true);
  from.ran(artifactType);
  if (read.artifact.shape === "json" && isOfKind(read.artifact.json)) return true;
  new FormatChoice(read, await recognise(read.artifact), from).reportMismatch(source.type!, title, "json");
  return false;
}

/** Picks the format to check an artifact as. Where there is none, it reports why. */
class FormatChoice {
  readonly #artifact: Artifact;

  /** `referrer` reports at the place that declares the type. */
  constructor(
    private readonly read: ReadArtifact,
    private readonly recognised: Recognition,
    private readonly referrer: Inspection,
  ) {
    this.#artifact = read.artifact;
  }

  byContent(): ArtifactFormat | undefined {
    const format = this.recognised.perhaps;
    const mistakenFor = this.recognised.surely ? undefined : cardMistakenFor(this.#artifact, format);
    if (mistakenFor) return void this.#reportLookalike(mistakenFor);
    if (format || this.#reportBrokenJson()) return format;
    const { shape } = this.#artifact;
    const what = shape === "json" || shape === "other" ? "" : `${SHAPE_IN_WORDS[shape]}, `;
    this.#report(
      `this is ${what}not a card, skill, index or plugin that can be recognised`,
      this.#fixForUnrecognised,
    );
  }

  #reportLookalike({ title, types }: KnownFormat): void {
    this.referrer.report({
      rule: artifactType,
      severity: this.#artifact.isFound ? "warning" : "error",
      message: `this file is named like ${title}, but does not look like one`,
      cause: LOOKALIKE,
      fix: `if it is meant as one, check it with --type ${
        types[0]
      }; if it is another tool's, list it under "exclude" in ard-check.json`,
    });
  }

  get #fixForUnrecognised(): string {
    const { bytes, json } = this.#artifact;
    if (isTar(bytes)) return "compress this plain tar with gzip, or pack its content as a zip";
    if (Array.isArray(json)) return "remove the [ ] around it: a file holds one object, not a list";
    return "name its kind with --type";
  }

  byType(type: string, named: ArtifactFormat[]): ArtifactFormat | undefined {
    const actual = this.recognised.surely;
    if (actual && named.includes(actual)) return actual;
    const [format] = named;
    const hasShape = format.shape === this.#artifact.shape ||
      (format.shape === "gzip" && isUnpackedTar(this.#artifact));
    if (!actual && hasShape && !this.#isRpcReply) return format;
    this.reportMismatch(type, format.title, format.shape);
  }

  reportMismatch(type: string, wanted: string, wantedShape: Shape): void {
    if (this.#reportWebPage(type) || (wantedShape === "json" && this.#reportBrokenJson())) return;
    const actual = this.recognised.surely;
    const { shape } = this.#artifact;
    const found = actual?.title ??
      (shape === "other" || shape === wantedShape ? `not ${wanted}` : SHAPE_IN_WORDS[shape]);
    const fix = actual?.types[0] ? `write the type "${actual.types[0]}"` : `correct the type, or point at ${wanted}`;
    this.#report(`the type says ${quote(type)}, but the artifact is ${found}`, fix);
  }

  get #isRpcReply(): boolean {
    return this.#artifact.headers !== undefined && member(this.#artifact.json, "jsonrpc") === "2.0";
  }

  byLooseType(type: string): ArtifactFormat | undefined {
    const essence = essenceOf(type) ?? "";
    if (!/html|xml/.test(essence) && this.#reportWebPage(type)) return undefined;
    const needed = isJsonType(type) ? "json" : /[+/](zip|gzip)$/.exec(essence)?.[1] as Shape | undefined;
    const isUnpacked = needed === "gzip" && this.#artifact.shape === "other";
    if (needed && needed !== this.#artifact.shape && !isUnpacked) {
      if (needed === "json" && this.#reportBrokenJson()) return undefined;
      const message = `the type says ${quote(type)}, but the artifact is not ${SHAPE_IN_WORDS[needed]}`;
      return void this.#report(message, "point at the artifact itself, or correct the type");
    }
    const actual = this.recognised[LOOSE_TYPES.has(essence) ? "perhaps" : "surely"];
    const isSkill = LOOSE_SKILL_TYPE.test(essence) && actual?.types[0]?.includes("agent-skills");
    if (isSkill || LOOSELY_CHECKED.has(actual?.types[0])) return actual;
    this.referrer.notVerified(`there are no checks for the content of the type ${quote(type)}`, artifactContent);
    this.referrer.ran(artifactType);
  }

  #reportWebPage(type: string): boolean {
    if (this.#artifact.shape !== "html" && !this.#isRpcReply) return false;
    const found = this.#isRpcReply ? "the reply of a live endpoint" : "an HTML page";
    this.referrer.report({
      rule: artifactType,
      // A file that the user named is no link that might be meant for people.
      severity: this.referrer.scope.prefix ? "warning" : "error",
      message: `the type says ${quote(type)}, but the address returns ${found}`,
      cause: "web page",
      fix: "point at the raw file, and check that it is deployed: many hosts answer any path with a page",
    });
    return true;
  }

  #reportBrokenJson(): boolean {
    if (!this.read.jsonProblem) return false;
    const { kind, message, fix, offset, length = 1 } = this.read.jsonProblem;
    if (kind === "limit") this.read.inspection.notVerified(message, artifactType);
    else this.read.inspection.report({ rule: artifactType, message, fix, range: [offset, offset + length] });
    return true;
  }

  #report(message: string, fix: string): void {
    this.referrer.report({ rule: artifactType, message, fix });
  }
}

export const artifactContent: Rule = contentRule({
  id: "artifact-content",
  severity: "note",
  requirement: "An artifact has a type whose content ard-check can judge. Otherwise that content is not verified.",
  why: "Any media type is allowed, but only cards, skills, skill indexes and plugins have checks here.",
  spec: "ARD §3.3",
  example: () => ({
    kind: "description",
    bad: "An entry of the type application/yaml links to an OpenAPI file, whose content is shown as not verified.",
    good: "An entry of the type application/agent-skills+md links to a SKILL.md.",
  }),
});
