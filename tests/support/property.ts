import * as fc from "fast-check";

/** Seeded and quick. FUZZ_RUNS and FUZZ_SEED turn the same properties into a long fuzzing run. */
export function property(name, arbitraries, predicate, { runs = 300, ignore = false } = {}) {
  const options = {
    seed: Number(Deno.env.get("FUZZ_SEED") ?? 2026),
    numRuns: Number(Deno.env.get("FUZZ_RUNS") ?? runs),
  };
  Deno.test(
    name,
    { ignore },
    () => fc.assert(fc.asyncProperty(...arbitraries, async (...values) => void await predicate(...values)), options),
  );
}

/** Text put together from pieces that mean something to the parser under test, and some that do not. */
export function soup(pieces, maxLength = 12) {
  const piece = fc.oneof(
    { weight: 9, arbitrary: fc.constantFrom(...pieces) },
    fc.string({ unit: "binary", maxLength: 2 }),
  );
  return fc.array(piece, { maxLength, size: "max" }).map((chosen) => chosen.join(""));
}
