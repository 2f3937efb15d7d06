import { type Bytes, lossyText } from "../../io/streams.ts";
import { BrokenArchive } from "./member.ts";

// fflate's own reader gives neither checksums nor file modes, so it would pass damaged members and hide links.

export interface ZipEntry {
  name: string;
  /** The name in the member's own header, which programs that unpack a stream go by. */
  localName: string;
  isEncrypted: boolean;
  isSymlink: boolean;
  /** A device, a pipe or a socket. */
  isSpecial: boolean;
  /** Whether its own header gives the same flags and method as the list of members. */
  headersAgree: boolean;
  method: number;
  crc: number;
  size: number;
  packed: Bytes;
}

const END_RECORD = 0x06054b50;
const ZIP64_LOCATOR = 0x07064b50;
const DIRECTORY_HEADER = 0x02014b50;
const LOCAL_HEADER = 0x04034b50;
const IN_ZIP64_FIELD = 0xffffffff;
const SYMLINK_MODE = 0xa;
const SPECIAL_MODES = [0x1, 0x2, 0x6, 0xc];

/** Lists a zip archive from its central directory, and unpacks nothing. */
export function zipEntries(bytes: Bytes): ZipEntry[] {
  try {
    return new ZipDirectory(bytes).entries();
  } catch (error) {
    if (error instanceof RangeError) throw damagedDirectory();
    throw error;
  }
}

/** For a zip whose entries could be listed. */
export function hasBytesAfterEnd(bytes: Bytes): boolean {
  return new ZipDirectory(bytes).hasBytesAfterEnd();
}

function damagedDirectory(): BrokenArchive {
  return new BrokenArchive("is damaged: its list of members does not match its content");
}

class ZipDirectory {
  readonly #view: DataView;

  constructor(private readonly bytes: Bytes) {
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  entries(): ZipEntry[] {
    const { start, count } = this.#extent();
    const entries: ZipEntry[] = [];
    let at = start;
    // Members that share their bytes could make a small archive cost any amount of work.
    let room = start;
    while (entries.length < count) {
      const entry = this.#entryAt(at);
      room -= entry.packed.length + entry.localName.length;
      if (room < 0) throw damagedDirectory();
      entries.push(entry);
      at += 46 + this.#u16(at + 28) + this.#u16(at + 30) + this.#u16(at + 32);
    }
    if (this.#u32(at) === DIRECTORY_HEADER) throw damagedDirectory();
    return entries;
  }

  hasBytesAfterEnd(): boolean {
    const at = this.#endRecord();
    return at + 22 + this.#u16(at + 20) < this.bytes.length;
  }

  #extent(): { start: number; count: number } {
    const at = this.#endRecord();
    const isZip64 = at >= 20 && this.#u32(at - 20) === ZIP64_LOCATOR;
    if (!isZip64) return { start: this.#u32(at + 16), count: this.#u16(at + 10) };
    const record = this.#u64(at - 12);
    return { start: this.#u64(record + 48), count: this.#u64(record + 32) };
  }

  #endRecord(): number {
    const last = this.bytes.length - 22;
    for (let at = last; at >= Math.max(0, last - 0xffff); at--) {
      if (this.#u32(at) === END_RECORD && at + this.#u16(at + 20) <= last) return at;
    }
    throw new BrokenArchive("is cut short: the list of members at its end is missing");
  }

  #entryAt(at: number): ZipEntry {
    if (this.#u32(at) !== DIRECTORY_HEADER) throw damagedDirectory();
    const [size, packedSize, local] = this.#sizesAndOffset(at);
    if (this.#u32(local) !== LOCAL_HEADER) throw damagedDirectory();
    return {
      name: lossyText(this.#slice(at + 46, this.#u16(at + 28))),
      localName: lossyText(this.#slice(local + 30, this.#u16(local + 26))),
      isEncrypted: (this.#u16(at + 8) & 1) === 1,
      isSymlink: this.#u16(at + 40) >> 12 === SYMLINK_MODE,
      isSpecial: SPECIAL_MODES.includes(this.#u16(at + 40) >> 12),
      headersAgree: this.#u32(local + 6) === this.#u32(at + 8),
      method: this.#u16(at + 10),
      crc: this.#u32(at + 16),
      size,
      packed: this.#slice(local + 30 + this.#u16(local + 26) + this.#u16(local + 28), packedSize),
    };
  }

  /** Those of the three that do not fit the header follow one another in the extra field with the id 1. */
  #sizesAndOffset(at: number): number[] {
    const values = [24, 20, 42].map((offset) => this.#u32(at + offset));
    if (!values.includes(IN_ZIP64_FIELD)) return values;
    let field = at + 46 + this.#u16(at + 28);
    const end = field + this.#u16(at + 30);
    while (field < end && this.#u16(field) !== 1) field += 4 + this.#u16(field + 2);
    if (field >= end) throw damagedDirectory();
    let taken = 0;
    return values.map((value) => value === IN_ZIP64_FIELD ? this.#u64(field + 4 + 8 * taken++) : value);
  }

  #slice(start: number, length: number): Bytes {
    if (start + length > this.bytes.length) throw damagedDirectory();
    return this.bytes.subarray(start, start + length);
  }

  #u16(at: number): number {
    return this.#view.getUint16(at, true);
  }

  #u32(at: number): number {
    return this.#view.getUint32(at, true);
  }

  #u64(at: number): number {
    return Number(this.#view.getBigUint64(at, true));
  }
}
