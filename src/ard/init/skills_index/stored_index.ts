import { INDEX_SCHEMA } from "../../../artifacts/skills/index_rules.ts";
import { skipBlanks, skipValue, visitChildren } from "../../../document/json/scan.ts";
import { type JsonObject, member } from "../../../document/json/value.ts";
import { IoFailure } from "../../../io/failure.ts";
import { readFoundFile, statIfThere } from "../../../io/files.ts";
import { type Bytes, lossyText, utf8 } from "../../../io/streams.ts";

export interface StoredIndex {
  /** Absent when there is no file yet. */
  bytes?: Bytes;
  text: string;
  isCurrentVersion: boolean;
  skills: unknown[];
}

export interface IndexChanges {
  /** By position: the members to set, or null to remove the listing. */
  changed: Map<number, JsonObject | null>;
  added: JsonObject[];
}

/** A member or an element, with the text between it and the one before. */
interface Child {
  step: string | number;
  gap: string;
  key: string;
  value: string;
}

export async function readIndex(file: string): Promise<StoredIndex> {
  const bytes = statIfThere(file) && await readFoundFile(file);
  const text = bytes ? lossyText(bytes) : `${JSON.stringify({ $schema: INDEX_SCHEMA, skills: [] }, null, 2)}\n`;
  const refusal = (why: string) =>
    new IoFailure("unreadable", `it ${why}, so it was left as it is; "ard-check artifact" explains its faults`);
  let json: unknown;
  try {
    json = JSON.parse(bytes ? new TextDecoder("utf-8", { fatal: true }).decode(bytes) : text);
  } catch {
    throw refusal("is not JSON in UTF-8");
  }
  const skills = member(json, "skills");
  if (!Array.isArray(skills)) throw refusal('has no list of "skills"');
  return { bytes, text, skills, isCurrentVersion: member(json, "$schema") === INDEX_SCHEMA };
}

/** All that does not change keeps its text. New listings are laid out like the file. */
export function changedIndex({ text }: StoredIndex, { changed, added }: IndexChanges): Bytes {
  const lineBreak = /\r?\n/.exec(text.trim())?.[0] ?? "";
  const unit = lineBreak && (/\n([ \t]+)\S/.exec(text)?.[1] ?? "  ");
  const newLine = lineBreak + unit + unit;
  const newListings = added.map((listing) => JSON.stringify(listing, null, unit).replaceAll("\n", newLine));

  const withSkills = (list: string): string => {
    const { opening, children, closing } = split(list);
    const values = children.flatMap(({ gap, value }, position) => {
      const members = changed.get(position);
      return members === null ? [] : [gap + (members ? withMembers(value, members) : value)];
    });
    const all = [...values, ...newListings.map((listing) => `,${newLine}${listing}`)];
    if (all.length === 0) return "[]";
    return opening + all.join("").replace(/^\s*,/, "") + (children.length > 0 ? closing : `${lineBreak}${unit}]`);
  };
  const root = split(text);
  const skills = root.children.findLast(({ step }) => step === "skills")!;
  skills.value = withSkills(skills.value);
  return utf8(joined(root));
}

function withMembers(object: string, members: JsonObject): string {
  const parts = split(object);
  for (const [step, value] of Object.entries(members)) {
    const child = parts.children.findLast((each) => each.step === step);
    const gap = `,${parts.children[0].gap}`;
    if (child) child.value = JSON.stringify(value);
    else parts.children.push({ step, gap, key: `${JSON.stringify(step)}: `, value: JSON.stringify(value) });
  }
  return joined(parts);
}

function split(text: string): { opening: string; children: Child[]; closing: string } {
  const start = skipBlanks(text, 0);
  const children: Child[] = [];
  let end = start + 1;
  visitChildren(text, start, (step, keyStart, valueStart) => {
    const gap = text.slice(end, keyStart);
    end = skipValue(text, valueStart);
    children.push({ step, gap, key: text.slice(keyStart, valueStart), value: text.slice(valueStart, end) });
    return end;
  });
  return { opening: text.slice(0, start + 1), children, closing: text.slice(end) };
}

function joined({ opening, children, closing }: ReturnType<typeof split>): string {
  return opening + children.map(({ gap, key, value }) => gap + key + value).join("") + closing;
}
