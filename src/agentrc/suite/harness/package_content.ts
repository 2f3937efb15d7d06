import { Buffer } from "node:buffer";
import { posix } from "node:path";
import { tryParse } from "../../../document/json/parse.ts";
import { type Bytes, lossyText, utf8 } from "../../../io/streams.ts";
import { count, quote } from "../../../text/phrases.ts";
import { latin1 } from "../../encodings.ts";
import { readings } from "./evidence.ts";
import type { Pushed } from "./pushed.ts";
import { CaseUnverified, fail } from "./trial.ts";

const TAR_MAGIC_AT = 257;

/** The only bytes outside ASCII that a fixture may hold, so that they can be told from a compression. */
export const NON_ASCII = {
  everyByte: Uint8Array.from({ length: 256 }, (_, byte) => byte),
  byteOrderMark: "\uFEFF",
  // No file system changes these by normalising them.
  letters: "ß文",
};

/** A file in a tar archive. Here, as in a reading, each character of `content` stands for one byte. */
interface Member {
  name: string;
  content: string;
}

/** What can be read of a pushed package, whose layout upstream leaves open. */
export class PackageContent {
  private constructor(
    private readonly texts: string[],
    private readonly members: Member[],
    private readonly hasOpaquePart: boolean,
  ) {}

  static async of({ parts }: Pushed): Promise<PackageContent> {
    const found = (await Promise.all(parts.map((bytes) => readings(bytes)))).flat();
    const archives = await Promise.all(found.map(membersOf));
    const members = archives.flatMap((each) => each ?? []);
    const plain = [...found.filter((_, at) => !archives[at]), ...members.map(({ content }) => content)];
    return new PackageContent([...found, ...found.flatMap(decodings)], members, plain.some(isOpaque));
  }

  /** The text must be somewhere, alone or within more. */
  expectText(name: string, text: string): void {
    if (!this.#holds(utf8(text))) this.#missing(name);
  }

  /** Each file must be there with its name and its bytes. Only a layout can say in which folder. */
  expectFiles(files: Map<string, Bytes>): void {
    const membersFor = (path: string): Member[] => this.members.filter(({ name }) => name === posix.basename(path));
    const archived = [...files.keys()].filter((path) => membersFor(path).length > 0).map((path) => posix.dirname(path));
    for (const [path, bytes] of files) {
      const members = membersFor(path);
      if (members.some(({ content }) => content === latin1(bytes))) continue;
      if (members.length > 0) {
        fail(
          `the pushed package has changed ${path}`,
          `the ${count(bytes.length, "byte")} of the source`,
          `${count(members[0].content.length, "byte")} that differ`,
        );
      }
      // An empty file has only its name to show, and a list of names, such as a lockfile, would show that too.
      if (bytes.length === 0 && archived.includes(posix.dirname(path))) failWithout(path);
      if (!this.#holds(bytes)) this.#missing(path);
      if (!this.#holds(utf8(posix.basename(path)))) this.#missing(`the name ${quote(path)}`);
    }
  }

  #holds(bytes: Bytes): boolean {
    const forms = [latin1(bytes), Buffer.from(bytes).toString("hex")];
    return this.texts.some((text) => forms.some((form) => text.includes(form)));
  }

  #missing(name: string): never {
    if (!this.hasOpaquePart) failWithout(name);
    throw new CaseUnverified(`${name} may be in a layer that the suite cannot open; it reads tar, gzip and JSON`);
  }
}

function failWithout(name: string): never {
  fail(`the pushed package does not hold ${name}`, "it, unchanged, in one of the blobs", "no such blob");
}

/** Undefined unless the reading is a tar archive. */
async function membersOf(reading: string): Promise<Member[] | undefined> {
  if (!reading.startsWith("ustar", TAR_MAGIC_AT)) return undefined;
  const { unpackTar } = await import("modern-tar");
  const entries = await unpackTar(new Uint8Array(Buffer.from(reading, "latin1"))).catch(() => undefined);
  return entries?.filter(({ header }) => (header.type ?? "file") === "file").map(({ header, data }) => ({
    name: posix.basename(header.name),
    content: latin1(data ?? new Uint8Array()),
  }));
}

/** What the JSON strings and the base64 in a reading stand for. A string may hold text, or one byte a character. */
function decodings(reading: string): string[] {
  const strings = (lossyText(Buffer.from(reading, "latin1")).match(/"(?:[^"\\\n]|\\.)*"/g) ?? [])
    .map((literal) => tryParse(literal)).filter((value): value is string => typeof value === "string");
  const base64Runs = [reading, ...strings].flatMap((text) => text.match(/[\w+/-]{16,}/g) ?? []);
  return [
    ...strings.flatMap((text) => [text, latin1(utf8(text))]),
    // One character past a group of four holds no byte, and Deno 1.41 throws on it.
    ...base64Runs.map((run) => Buffer.from(run.length % 4 === 1 ? run.slice(0, -1) : run, "base64").toString("latin1")),
  ];
}

/** Bytes outside ASCII that are neither a fixture's nor gzip data are a format that the suite cannot open. */
function isOpaque(reading: string): boolean {
  const planted = [NON_ASCII.everyByte, utf8(NON_ASCII.byteOrderMark), utf8(NON_ASCII.letters)];
  const rest = planted.reduce((text, bytes) => text.replaceAll(latin1(bytes), ""), reading);
  return /[\x80-\xff]/.test(rest) && !reading.includes("\x1f\x8b\x08") && tryParse(reading) === undefined;
}
