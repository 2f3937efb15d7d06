// A lexer finds the imports of bundled code, so the way in which the bundler prints them does not matter.
import { init, parse } from "es-module-lexer";

await init();

/** What the code imports without waiting to be asked. */
export function staticImports(code: string): string[] {
  return parse(code)[0].flatMap((each) =>
    each.type === "static" || each.type === "reexport-star" ? each.specifier : []
  );
}

/**
 * Points the code's imports of neighbouring files at `folder`, and hides the lazy ones from Deno, which reads at
 * start-up every module that it can tell may be imported.
 */
export function withImportsFrom(folder: string, code: string): string {
  for (const { type, specifier, start, end } of parse(code)[0].toReversed()) {
    if (!specifier?.startsWith("./")) continue;
    const moved = `${folder}/${specifier.slice("./".length)}`;
    // The range of a lazy import includes its quotes.
    const written = type === "dynamic" ? `String(${JSON.stringify(moved)})` : moved;
    code = code.slice(0, start) + written + code.slice(end);
  }
  return code;
}
