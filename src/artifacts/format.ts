import type { JsonObject } from "../document/json/value.ts";
import type { Rule } from "../engine/rule.ts";
import type { Listing } from "../io/files.ts";
import type { Bytes } from "../io/streams.ts";
import type { Inspection } from "./inspection.ts";

/** An artifact as it was obtained: a file, a reply, a member of an archive, or data inside another document. */
export interface ArtifactSource {
  /** The path or URL that findings name. */
  name: string;
  /** Empty for inline data. */
  bytes: Bytes;
  /** Set for inline data, whose problems are placed in the document that holds it. */
  inline?: object;
  /** What relative addresses in it start from. A local file has a file: URL. */
  url?: URL;
  /** The origins that had a say in fetching it. Absent for a local file. */
  route?: readonly string[];
  /** Present only when a server sent it. */
  headers?: Headers;
  /** It is a file in a plugin's folder. */
  isInPlugin?: boolean;
  /** Of its folder, when a walk has found it. */
  listing?: Listing;
  /** It was met in a folder or at a well-known path, and nobody named it. */
  isFound?: boolean;
  /** Another file holds its digest, which a repair would break. */
  isPinned?: boolean;
  /** The media type that an entry or --type gives it, as written. */
  type?: string;
}

export type Shape = "json" | "zip" | "gzip" | "html" | "empty" | "other";

export interface Artifact extends ArtifactSource {
  shape: Shape;
  /** The value, when the shape is JSON. */
  json?: unknown;
  hasRepeatedKeys: boolean;
}

/** What an artifact says of itself, to compare an entry with, or to write one from. Only what it really states. */
export interface ArtifactFacts {
  name?: string;
  /** For people, where the format has that besides a name. */
  title?: string;
  description?: string;
  version?: string;
  /** The ids, names and tags of what it can do. */
  capabilities?: string[];
  exampleQueries?: string[];
  /** Where an index's skills are, as it writes or implies that. */
  listedAddresses?: string[];
  /** The hosts of its provider and endpoints, and the domain in its name. */
  hosts?: string[];
  /** The hosts from which the keys of its signatures come. */
  keyHosts?: string[];
}

export type Certainty = "surely" | "perhaps";

/** How a format is named, and how it is told without reading a file. */
export interface KnownFormat {
  /** As in "this is an A2A agent card". */
  title: string;
  /** The media types that name it, in lower case. The first is the one to advise. */
  types: string[];
  shape: Shape;
  /** What a report calls it for a reader who knows no specification. */
  plainName: string;
  /** One word for it, however it is packed. `init` uses it in identifiers. */
  word: string;
  /** The spellings of a media type that a report calls by `plainName`. */
  writtenAs: RegExp;
  /** How a media type starts that is meant for this format or its relatives. */
  typeStem: string;
  /** A file with such a name is meant as this format, however broken it is. */
  ownName?: RegExp;
  /** So is a file at such a path. */
  ownPlace?: RegExp;
  /** Other tools use this file name too, so the content decides. */
  sharedName?: RegExp;
  /** The path of a URL that plainly leads to this format. */
  address?: RegExp;
  /** Whether inline data plainly has this format. */
  isInline?(data: JsonObject): boolean;
}

/** A known format with the code that reads it. */
export interface ArtifactFormat extends KnownFormat {
  /** Every rule that `check` may speak of. */
  rules: Rule[];
  /** "surely" overrules a declared type. "perhaps" serves only where no type is declared. */
  recognises(artifact: Artifact): Certainty | undefined | Promise<Certainty | undefined>;
  /** The artifact has this format's shape, but may hold anything. */
  check(artifact: Artifact, inspection: Inspection): ArtifactFacts | Promise<ArtifactFacts>;
}
