import { gzipSync, zipSync } from "fflate";
import { packTar } from "modern-tar";
import { utf8 } from "../../src/io/streams.ts";

// A member is [name, content], where the content is text, bytes, or { type, linkname } for a link or a folder.

const isPlain = (content) => typeof content === "string" || content instanceof Uint8Array;
const bytesOf = (content) => typeof content === "string" ? utf8(content) : content;

export function zipOf(members, options = {}) {
  const entries = members.map(([name, content]) => {
    if (isPlain(content)) return [name, bytesOf(content)];
    if (content.type === "directory") return [name, new Uint8Array()];
    return [name, [utf8(content.linkname), { os: 3, attrs: 0o120777 << 16 }]];
  });
  return zipSync(Object.fromEntries(entries), { mtime: "2026-01-01", ...options });
}

export function tarOf(members) {
  return packTar(members.map(([name, content]) => {
    const header = { name, mtime: new Date(0) };
    if (!isPlain(content)) return { header: { ...header, size: 0, ...content } };
    return { header: { ...header, size: bytesOf(content).length }, body: bytesOf(content) };
  }));
}

export const PACKERS = { zip: zipOf, gzip: async (members) => gzipSync(await tarOf(members), { mtime: 0 }) };

export const findingsOf = ({ findings }) => findings.map(({ rule, severity }) => `${severity} ${rule.id}`);
export const checkOf = ({ checks }, id) => checks.find(({ rule }) => rule.id === id);
export const statusOf = ({ profiles }, name) => profiles.find((profile) => profile.name === name).status;

/** The header of a tar member whose content the caller supplies, so that a huge one need not be held in memory. */
export function tarHeaderOf(name, size) {
  const header = new Uint8Array(512);
  for (
    const [at, text] of [[0, name], [124, size.toString(8).padStart(11, "0")], [148, "        0"], [257, "ustar\x0000"]]
  ) {
    header.set(utf8(text), at);
  }
  header.set(utf8(`${header.reduce((sum, byte) => sum + byte, 0).toString(8).padStart(6, "0")}\0`), 148);
  return header;
}
