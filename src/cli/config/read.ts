import { locate } from "../../document/json/locate.ts";
import { parseJson } from "../../document/json/parse_text.ts";
import { repeatedKeys } from "../../document/json/repeated_keys.ts";
import { SourceText } from "../../document/source_text.ts";
import type { Input } from "../../engine/result.ts";
import { fingerprint } from "../../io/digest.ts";
import { attempt, IoFailure } from "../../io/failure.ts";
import { folderOf, readInput } from "../../io/files.ts";
import { count, quote } from "../../text/phrases.ts";
import { ConfigError } from "../usage/command.ts";
import { mistakesIn, type Settings } from "./settings.ts";

const MOST_BYTES = 1024 * 1024;
const MOST_SHOWN = 20;

interface PlacedMistake {
  offset: number;
  message: string;
}

/** Reads a configuration file. One with any mistake is refused whole. */
export async function readConfig(path: string): Promise<{ settings: Settings; input: Input }> {
  const bytes = await attempt(readInput(path, MOST_BYTES));
  if (bytes instanceof IoFailure) throw new ConfigError([`the configuration cannot be used: ${bytes.message}.`]);
  const json = await parseJson(bytes);
  if (json.problem) {
    const { offset, message, fix } = json.problem;
    throw refusal(path, json.text, [{ offset, message: fix ? `${message}; ${fix}.` : `${message}.` }]);
  }
  const repeated = repeatedKeys(json.text, json.census.keys, MOST_BYTES).map(({ path, offset }) => {
    return { offset, message: `${quote(String(path.at(-1)))} is written twice; keep one.` };
  });
  const mistakes = await mistakesIn(json.value, folderOf(path));
  const ranges = locate(json.text, mistakes.map(({ path }) => path), { hasRepeatedKeys: repeated.length > 0 });
  const placed = mistakes.map(({ message, atKey }, index) => {
    return { offset: atKey ? ranges[index].keyStart : ranges[index].start, message };
  });
  if (repeated.length + placed.length > 0) throw refusal(path, json.text, [...repeated, ...placed]);
  return { settings: json.value as Settings, input: await fingerprint({ name: path, bytes }) };
}

function refusal(path: string, text: string, mistakes: PlacedMistake[]): ConfigError {
  const source = new SourceText(text);
  const lines = mistakes.sort((a, b) => a.offset - b.offset).slice(0, MOST_SHOWN).map(({ offset, message }) => {
    const { line, column } = source.place(offset);
    return `${path}:${line}:${column}: ${message}`;
  });
  if (mistakes.length > MOST_SHOWN) lines.push(`${path} has ${count(mistakes.length - MOST_SHOWN, "more mistake")}.`);
  return new ConfigError(lines);
}
