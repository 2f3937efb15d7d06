type Choices<Draw> = { [Name in keyof Draw]: readonly Draw[Name][] };

/**
 * Few combinations in which each choice meets each choice of every other member. List the riskiest choices first: the
 * draws that hold them come first, so a caller may stop early. The same choices always give the same draws.
 * `isMet` names the combinations that other requests cover already.
 */
export function drawPairs<Draw extends object>(
  choices: Choices<Draw>,
  { isPossible = () => true, isMet = () => false }: Partial<Record<"isPossible" | "isMet", (draw: Draw) => boolean>> =
    {},
): Draw[] {
  const members = Object.entries<readonly unknown[]>(choices);
  let combinations: number[][] = [[]];
  for (const [, values] of members) {
    combinations = combinations.flatMap((start) => values.map((_, at) => [...start, at]));
  }
  const candidates = combinations.map((picks) => ({
    draw: Object.fromEntries(members.map(([name, values], at) => [name, values[picks[at]]])) as Draw,
    pairs: picks.flatMap((pick, at) => picks.slice(0, at).map((other, before) => [before, other, at, pick].join())),
    rank: picks.reduce((sum, pick) => sum + pick, 0),
  })).filter(({ draw }) => isPossible(draw)).sort((a, b) => a.rank - b.rank);

  const met = new Set(candidates.flatMap(({ draw, pairs }) => isMet(draw) ? pairs : []));
  const draws: Draw[] = [];
  while (true) {
    const gains = candidates.map(({ pairs }) => pairs.filter((pair) => !met.has(pair)).length);
    const most = Math.max(0, ...gains);
    if (most === 0) return draws;
    const { draw, pairs } = candidates[gains.indexOf(most)];
    draws.push(draw);
    for (const pair of pairs) met.add(pair);
  }
}
