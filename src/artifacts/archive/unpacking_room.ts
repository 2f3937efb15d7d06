import { isMainFile } from "./layout.ts";
import { ARCHIVE_LIMITS } from "./member.ts";

/** Decides which members are unpacked. Links and parsed files have their own room, so that filler cannot hide them. */
export class UnpackingRoom {
  readonly #forJudged = { bytes: ARCHIVE_LIMITS.unpackedBytes, members: ARCHIVE_LIMITS.members };
  readonly #forOthers = { ...this.#forJudged };

  constructor(mostOtherMembers = ARCHIVE_LIMITS.members) {
    this.#forOthers.members = mostOtherMembers;
  }

  admits(name: string, size: number, isLink = false): boolean {
    const room = isLink || isMainFile(name) ? this.#forJudged : this.#forOthers;
    if (size > room.bytes || room.members === 0) return false;
    room.bytes -= size;
    room.members--;
    return true;
  }
}
