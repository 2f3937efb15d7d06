import { type Bytes, lossyText } from "../../io/streams.ts";
import type { Artifact } from "../format.ts";
import { pathOf, VENDOR_MANIFEST, wrapperOf } from "./layout.ts";
import { BrokenArchive } from "./member.ts";
import { zipEntries } from "./zip_directory.ts";

/** What an archive has at its root, or in its wrapper folder. */
export interface Glance {
  hasSkill: boolean;
  hasPlugin: boolean;
  hasVendorPlugin: boolean;
}

export interface SeenNames {
  names: string[];
  isBroken: boolean;
}

/** Enough to tell a skill from a plugin. It judges nothing. */
export async function glanceAt(artifact: Artifact): Promise<Glance> {
  const all = (await namesIn(artifact)).names.map(pathOf);
  const wrapper = wrapperOf(all);
  const paths = wrapper ? all.map((path) => path.slice(wrapper.length + 1)) : all;
  return {
    hasSkill: paths.includes("SKILL.md"),
    hasPlugin: paths.includes("plugin.json"),
    hasVendorPlugin: paths.some((path) => VENDOR_MANIFEST.test(path)),
  };
}

/** The names that can be seen, even in an archive that is broken or past a limit. */
export async function namesIn(artifact: Artifact): Promise<SeenNames> {
  if (artifact.shape !== "zip") {
    const { members, faults } = await (await import("./tar_members.ts")).tarContents(artifact);
    return { names: members.map(({ name }) => name), isBroken: faults.some((fault) => fault instanceof BrokenArchive) };
  }
  try {
    return { names: zipEntries(artifact.bytes).map(({ name }) => name), isBroken: false };
  } catch (error) {
    if (error instanceof BrokenArchive) return { names: namesInZipPart(artifact.bytes), isBroken: true };
    throw error;
  }
}

// By the third byte of a header's signature: where it has the length of its name, and the name.
const NAME_OFFSETS: Record<number, [number, number]> = { 1: [28, 46], 3: [26, 30] };

/** Searches any part of a zip for the headers of members, for want of a whole list of them. */
export function namesInZipPart(bytes: Bytes): string[] {
  const names: string[] = [];
  for (let at = bytes.indexOf(0x50); at >= 0; at = bytes.indexOf(0x50, at + 1)) {
    const offsets = bytes[at + 1] === 0x4b && bytes[at + 3] === bytes[at + 2] + 1 && NAME_OFFSETS[bytes[at + 2]];
    if (!offsets) continue;
    const [lengthAt, nameAt] = offsets.map((offset) => at + offset);
    // Longer names are passed over, which also keeps most chance signatures out.
    if (bytes[lengthAt + 1] !== 0) continue;
    names.push(lossyText(bytes.subarray(nameAt, nameAt + bytes[lengthAt])));
    at = nameAt + bytes[lengthAt] - 1;
  }
  return names;
}
