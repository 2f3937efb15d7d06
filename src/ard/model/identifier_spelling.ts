/** An identifier whose publisher is followed by a name and a kind. The group is all but the kind. */
const WITH_KIND = /^((?:[^:]*:){3}[^:]+):[^:]+$/;

export function withoutKind(identifier: string): string {
  return WITH_KIND.exec(identifier)?.[1] ?? identifier;
}

/** What is left when case and percent escapes are not told apart. */
function folded(identifier: string): string {
  return identifier.replace(/%([0-9a-f]{2})/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16))).toLowerCase();
}

/** Finds the original that an identifier differs from only in case, in escapes, or by the loss of its kind. */
export function originalFinder(originals: readonly string[]): (identifier: string) => string | undefined {
  const exact = new Set(originals);
  const loose = new Map([
    ...originals.map((original) => [folded(withoutKind(original)), original] as const),
    ...originals.map((original) => [folded(original), original] as const),
  ]);
  return (identifier) => exact.has(identifier) ? undefined : loose.get(folded(identifier));
}
