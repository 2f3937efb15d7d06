import { skipBlanks, skipValue, visitChildren } from "../../document/json/scan.ts";
import type { Path } from "../../document/json/value.ts";
import type { TextEdit } from "../../engine/finding.ts";

/** New JSON text for a value that is there. With none, an element is taken out of its array. */
export interface JsonChange {
  path: Path;
  json?: string;
}

interface Child {
  step: string | number;
  start: number;
  end: number;
}

/** The edits, in the order of the text, that make the changes and leave every other character as it is. */
export function editsFor(text: string, changes: JsonChange[]): TextEdit[] {
  const edits: TextEdit[] = [];
  function descend(start: number, depth: number, changesBelow: JsonChange[]): void {
    const { children, end } = childrenOf(text, start);
    // Of a repeated key, readers take the last.
    const childAt = new Map(children.map((child) => [child.step, child]));
    const removed = new Set<Child>();
    const deeper = new Map<Child, JsonChange[]>();
    for (const change of changesBelow) {
      const child = childAt.get(change.path[depth])!;
      if (change.path.length > depth + 1) {
        if (!deeper.has(child)) deeper.set(child, []);
        deeper.get(child)!.push(change);
      } else if (change.json === undefined) removed.add(child);
      else edits.push({ start: child.start, end: child.end, text: change.json });
    }
    for (const [child, inside] of deeper) if (!removed.has(child)) descend(child.start, depth + 1, inside);

    const firstKept = children.findIndex((child) => !removed.has(child));
    if (firstKept < 0) return void edits.push({ start: start + 1, end: end - 1, text: "" });
    for (const [index, child] of children.entries()) {
      if (!removed.has(child)) continue;
      if (index < firstKept) edits.push({ start: child.start, end: children[index + 1].start, text: "" });
      else edits.push({ start: children[index - 1].end, end: child.end, text: "" });
    }
  }
  if (changes.length > 0) descend(skipBlanks(text, 0), 0, changes);
  return edits.sort((a, b) => a.start - b.start);
}

/** How a member of the root is written. */
export function textOfMember(text: string, key: string): string {
  const { start, end } = childrenOf(text, skipBlanks(text, 0)).children.findLast(({ step }) => step === key)!;
  return text.slice(start, end);
}

function childrenOf(text: string, parent: number): { children: Child[]; end: number } {
  const children: Child[] = [];
  const end = visitChildren(text, parent, (step, _key, start) => {
    children.push({ step, start, end: skipValue(text, start) });
    return children.at(-1)!.end;
  });
  return { children, end };
}
