import { isObject, type JsonObject, member, type Path } from "../../document/json/value.ts";
import { canonicalBytes } from "../trust/jws.ts";
import { readingsOf } from "./readings.ts";

// Each guess costs a canonical form and a verification for each reading.
const MOST_GUESSES = 300;
const MOST_BYTES_GUESSED = 2 ** 21;

/**
 * The members without which a failing signature verifies, if a short search finds them.
 * `sharers` is the number of searches that share the card's allowance.
 */
export async function findOmission(
  card: JsonObject,
  verifies: (payload: Uint8Array) => Promise<boolean>,
  sharers: number,
): Promise<Path[] | undefined> {
  const { signatures: _, ...content } = card;
  let guessesLeft = Math.min(MOST_GUESSES, MOST_BYTES_GUESSED / JSON.stringify(content).length) / sharers;
  for (const paths of guesses(content)) {
    if (--guessesLeft < 0) return undefined;
    const rest = withoutPaths(content, paths);
    const distinct = new Map(readingsOf(rest).map(({ signed }) => [JSON.stringify(signed), signed]));
    for (const signed of distinct.values()) {
      const payload = canonicalBytes(signed);
      if (payload && await verifies(payload)) return paths;
    }
  }
}

/** The likeliest first: a member of the card, the members on security together, then ever deeper ones. */
function* guesses(content: JsonObject): Generator<Path[]> {
  const keys = Object.keys(content);
  yield* keys.map((key) => [[key]]);
  const security = keys.filter((key) => key.startsWith("security"));
  if (security.length > 1) yield security.map((key) => [key]);
  const queue = keys.map((key) => ({ path: [key] as Path, value: content[key] }));
  for (const { path, value } of queue) {
    for (const step of stepsInto(value)) {
      queue.push({ path: [...path, step], value: member(value, step) });
      yield [[...path, step]];
    }
    if (Array.isArray(value)) yield* sameMemberOfEach(value, path);
  }
}

/** A signer that does not know a member drops it from every skill or interface. */
function* sameMemberOfEach(items: unknown[], path: Path): Generator<Path[]> {
  const places = new Map<string | number, Path[]>();
  for (const [index, item] of items.entries()) {
    for (const step of isObject(item) ? Object.keys(item) : []) {
      if (!places.has(step)) places.set(step, []);
      places.get(step)!.push([...path, index, step]);
    }
  }
  yield* [...places.values()].filter((paths) => paths.length > 1);
}

function stepsInto(value: unknown): Path {
  return Array.isArray(value) ? [...value.keys()] : isObject(value) ? Object.keys(value) : [];
}

/** No path leads through the end of another, and an item of an array is only ever removed alone. */
function withoutPaths(content: JsonObject, paths: Path[]): JsonObject {
  const rest = structuredClone(content);
  for (const path of paths) {
    const holder = path.slice(0, -1).reduce<unknown>((value, step) => member(value, step), rest);
    const last = path[path.length - 1];
    if (Array.isArray(holder)) holder.splice(last as number, 1);
    else delete (holder as JsonObject)[last];
  }
  return rest;
}
