import type { Problem } from "../../document/document.ts";
import { applyEdits } from "../../document/edits.ts";
import type { RepeatedKey } from "../../document/json/repeated_keys.ts";
import { skipString } from "../../document/json/scan.ts";
import { isObject } from "../../document/json/value.ts";
import { lossyText, utf8 } from "../../io/streams.ts";
import { trustBinding } from "./checks/trust.ts";

function decidesBinding({ path }: RepeatedKey): boolean {
  return path[0] === "entries" && /^(?:identifier|trustManifest(?:\/identity)?)$/.test(path.slice(2).join("/"));
}

/** Some parsers keep the first value of a repeated key, so a second identity must not hide a foreign first one. */
export async function shadowedIdentities(text: string, repeated: readonly RepeatedKey[]): Promise<Problem[]> {
  const repeats = repeated.filter(decidesBinding);
  if (repeats.length === 0) return [];
  const renamings = repeats.map(({ offset }) => ({ start: offset + 1, end: offset + 1, text: "later " }));
  const { entries } = JSON.parse(lossyText(applyEdits(utf8(text), renamings)));
  if (!Array.isArray(entries)) return [];

  const byEntry = new Map(repeats.map((repeat) => [Number(repeat.path[1]), repeat]));
  const problems: Problem[] = [];
  const visitor = trustBinding.start({
    entries,
    identifiers: [],
    notVerified() {},
    report(index, rule, { message }) {
      if (rule.severity !== "error") return;
      const { path, offset } = byEntry.get(index)!;
      problems.push({
        rule,
        path,
        range: [offset, skipString(text, offset)],
        message: `for a parser that keeps the first value of this repeated key, ${message}`,
        fix: "keep the key once, with the value that is the publisher's",
      });
    },
  });
  for (const index of byEntry.keys()) if (isObject(entries[index])) visitor.visit(entries[index], index);
  await visitor.finish?.();
  return problems;
}
