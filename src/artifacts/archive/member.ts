import type { Bytes } from "../../io/streams.ts";
import { number } from "../../text/phrases.ts";

const MIB = 1024 * 1024;

export const ARCHIVE_LIMITS = {
  unpackedBytes: 64 * MIB,
  /** How far a larger tar is searched for names, and for the members that are parsed. */
  skimmedBytes: 256 * MIB,
  members: 10_000,
  gzipHeaderBytes: MIB / 4,
  pathLength: 1024,
  pathDepth: 64,
  /** For the JSON files together, and again for the openings of all SKILL.md files. */
  parsedBytes: 8 * MIB,
};

export interface Member {
  /** As the archive spells it. */
  name: string;
  kind: "file" | "folder" | "symlink" | "hardlink" | "special";
  /** Absent when a limit or the compression kept it from being unpacked. */
  bytes?: Bytes;
  /** Where a link points. */
  target?: string;
}

/** What was seen of an archive. It counts, whatever kept the rest from being seen. */
export interface Contents {
  members: Member[];
  faults: (BrokenArchive | UnreadArchive)[];
  /** Whether every member is listed, unpacked or not. */
  isWhole: boolean;
}

/** No program could unpack the archive. The message completes "the archive …". */
export class BrokenArchive extends Error {}

/** The archive may be sound, but we do not read it. The message completes "the archive …". */
export class UnreadArchive extends Error {}

export function tooManyMembers(): UnreadArchive {
  return new UnreadArchive(`has more members than the limit of ${number(ARCHIVE_LIMITS.members)}`);
}

export function tooLargeUnpacked(): UnreadArchive {
  return new UnreadArchive(`unpacks to more than the limit of ${ARCHIVE_LIMITS.unpackedBytes / MIB} MiB`);
}
