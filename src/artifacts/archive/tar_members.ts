import { type TarHeader, unpackTar } from "modern-tar";
import type { Bytes } from "../../io/streams.ts";
import type { Artifact } from "../format.ts";
import { openingOf, skimmed, tarOf } from "./gunzip.ts";
import { BrokenArchive, type Contents, type Member, UnreadArchive } from "./member.ts";
import { UnpackingRoom } from "./unpacking_room.ts";

const KINDS: Record<string, Member["kind"]> = {
  file: "file",
  directory: "folder",
  symlink: "symlink",
  link: "hardlink",
};

const contentsRead = new WeakMap<Artifact, Promise<Contents>>();

/** A tar has no list of members, so recognising it and checking it share one reading. */
export function tarContents(artifact: Artifact): Promise<Contents> {
  if (!contentsRead.has(artifact)) contentsRead.set(artifact, readContents(artifact));
  return contentsRead.get(artifact)!;
}

async function readContents(artifact: Artifact): Promise<Contents> {
  try {
    return await contentsOf(tarOf(artifact), true);
  } catch (error) {
    if (!(error instanceof BrokenArchive || error instanceof UnreadArchive)) throw error;
    const contents = await skimmedContents(artifact.bytes);
    return { ...contents, faults: [error, ...contents.faults] };
  }
}

export async function skimmedContents(gzip: Bytes): Promise<Contents> {
  let stop: BrokenArchive | UnreadArchive | undefined;
  const strictly = await contentsOf(skimmed(gzip, (why) => stop = why), true);
  if (!stop || (stop instanceof UnreadArchive && strictly.isWhole)) return strictly;
  if (stop instanceof BrokenArchive) {
    const { members } = strictly.members.length > 0 ? strictly : await contentsOf(openingOf(gzip), false);
    return { members, faults: [stop], isWhole: false };
  }
  // We cut the tar ourselves. A strict reading then keeps no content, and the last member's may be incomplete.
  const { members } = await contentsOf(skimmed(gzip, () => {}), false);
  delete members.at(-1)?.bytes;
  return { members, faults: [], isWhole: false };
}

async function contentsOf(tar: Bytes | ReadableStream<Uint8Array>, strict: boolean): Promise<Contents> {
  const room = new UnpackingRoom();
  const members: Member[] = [];
  const admitted: Member[] = [];
  function filter({ name, type = "file", linkname, size }: TarHeader): boolean {
    const member: Member = { name, kind: KINDS[type] ?? "special", target: linkname };
    members.push(member);
    if (!room.admits(name, size)) return false;
    admitted.push(member);
    return true;
  }
  try {
    const entries = await unpackTar(tar, { strict, filter });
    entries.forEach(({ data = new Uint8Array() }, index) => admitted[index].bytes = data as Bytes);
    return { members, faults: [], isWhole: true };
  } catch {
    const why = members.length === 0 ? "holds no tar file inside its gzip data" : "holds a cut or damaged tar file";
    return { members, faults: [new BrokenArchive(why)], isWhole: false };
  }
}
