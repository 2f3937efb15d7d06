import { Inflate } from "fflate";
import { type Bytes, concat, lossyText } from "../../io/streams.ts";
import { quote } from "../../text/phrases.ts";
import { inflateWithin } from "./inflate.ts";
import {
  ARCHIVE_LIMITS,
  BrokenArchive,
  type Contents,
  type Member,
  tooLargeUnpacked,
  UnreadArchive,
} from "./member.ts";
import { UnpackingRoom } from "./unpacking_room.ts";
import { zipEntries, type ZipEntry } from "./zip_directory.ts";

const STORED = 0;
const DEFLATED = 8;

export function zipContents(archive: Bytes): Contents {
  try {
    const entries = zipEntries(archive);
    entries.forEach(refuseBrokenHeader);
    return unpacked(entries);
  } catch (error) {
    if (error instanceof BrokenArchive) return { members: [], faults: [error], isWhole: false };
    throw error;
  }
}

function unpacked(entries: ZipEntry[]): Contents {
  const faults: UnreadArchive[] = [];
  if (entries.reduce((sum, { size }) => sum + size, 0) > ARCHIVE_LIMITS.unpackedBytes) faults.push(tooLargeUnpacked());
  const foreign = entries.find((entry) => !hasKnownMethod(entry));
  if (foreign) {
    const { name, method } = foreign;
    faults.push(new UnreadArchive(`compresses ${quote(name)} with method ${method}, and only Deflate can be read`));
  }
  // Each member has its own checksum, so any that was left out could hide damage.
  const room = new UnpackingRoom(Infinity);
  const smallestFirst = entries.filter(hasKnownMethod).sort((a, b) => a.size - b.size);
  const admitted = new Set(smallestFirst.filter(({ name, size, isSymlink }) => room.admits(name, size, isSymlink)));
  const members = entries.map((entry): Member => {
    const { name } = entry;
    const bytes = admitted.has(entry) ? contentOf(entry) : undefined;
    if (entry.isSymlink && bytes) return { name, kind: "symlink", bytes, target: lossyText(bytes) };
    return { name, kind: /[\\/]$/.test(name) ? "folder" : "file", bytes };
  });
  return { members, faults, isWhole: true };
}

function hasKnownMethod({ method }: ZipEntry): boolean {
  return method === STORED || method === DEFLATED;
}

function refuseBrokenHeader({ name, localName, isEncrypted }: ZipEntry): void {
  if (localName !== name) throw new BrokenArchive(`names one member both ${quote(name)} and ${quote(localName)}`);
  if (isEncrypted) throw new BrokenArchive(`needs a password for ${quote(name)}`);
}

function contentOf(entry: ZipEntry): Bytes {
  const { name, method, packed } = entry;
  const bytes = method === STORED ? packed : inflated(entry);
  if (bytes?.length === entry.size && crc32(bytes) === entry.crc) return bytes;
  throw new BrokenArchive(`is damaged: ${quote(name)} does not match its recorded size and checksum`);
}

/** Undefined when the data is invalid, or longer than declared. */
function inflated({ packed, size }: ZipEntry): Bytes | undefined {
  const chunks: Uint8Array[] = [];
  try {
    return inflateWithin(new Inflate(), packed, size, (chunk) => chunks.push(chunk)) ? concat(chunks) : undefined;
  } catch {
    return undefined;
  }
}

const CRC_OF_BYTE = Int32Array.from({ length: 256 }, (_, crc) => {
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

/** fflate exports no CRC-32. */
function crc32(bytes: Bytes): number {
  let crc = -1;
  for (let at = 0; at < bytes.length; at++) crc = (crc >>> 8) ^ CRC_OF_BYTE[(crc ^ bytes[at]) & 0xff];
  return ~crc >>> 0;
}
