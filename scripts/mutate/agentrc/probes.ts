import { nodesOf, type Variant } from "../mutants.ts";

/** The statements that have run since it was last cleared. */
export const reached = new Set<string>();
Object.assign(globalThis, { reachedStatements: reached });

interface Statement {
  id: string;
  offset: number;
  firstLine: number;
  lastLine: number;
}

function statementsOf({ file, source }: Variant): Statement[] {
  return nodesOf(source).flatMap((node) => node.type === "BlockStatement" ? node.body : []).map(({ start, loc }) => (
    { id: `${file}@${start}`, offset: start, firstLine: loc.start.line, lastLine: loc.end.line }
  )).sort((a, b) => a.offset - b.offset);
}

/** The same program, in which each statement of a block adds itself to `reached` before it runs. */
export function withProbes(original: Variant): Variant {
  let { source } = original;
  for (const { id, offset } of statementsOf(original).toReversed()) {
    source = `${source.slice(0, offset)}reachedStatements.add("${id}"); ${source.slice(offset)}`;
  }
  return { file: original.file, source };
}

/** The innermost statement that runs whenever anything on the line does. A line outside all blocks has none. */
export function statementAround(original: Variant, line: number): string | undefined {
  const around = statementsOf(original).filter(({ firstLine, lastLine }) => firstLine <= line && line <= lastLine);
  return (around.find(({ firstLine }) => firstLine === line) ?? around.at(-1))?.id;
}
