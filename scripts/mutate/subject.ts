import type { Variant } from "./mutants.ts";

/** A correct program and the suite that should notice its faults. A subject's module exports one as its default. */
export interface Subject {
  /** The files to mutate, from the project's root. */
  files: string[];
  /** How many mutants to judge by default, where all would take long. */
  sample?: number;
  /**
   * What a user sees of the program: the answer to each of a fixed set of uses, which owe nothing to the suite.
   * Without it, a mutant that changes nothing is a survivor too.
   */
  observe?(variant: Variant): Promise<Map<string, string>>;
  /** Runs the suite, and returns the ids of the rules that it finds broken. */
  check(variant: Variant): Promise<string[]>;
}

export type Outcome =
  | { kind: "unchanged" | "unusable" }
  | { kind: "caught"; rules: string[] }
  | { kind: "survived"; use?: undefined }
  | { kind: "survived"; use: string; expected: string; actual: string };

/** Compares each mutant with the original, which must draw no finding. */
export async function judgeOf(subject: Subject, original: Variant): Promise<(mutant: Variant) => Promise<Outcome>> {
  const falseAlarms = await subject.check(original);
  if (falseAlarms.length > 0) throw new Error(`The unchanged program is reported for ${falseAlarms.join(", ")}.`);
  const { observe } = subject;
  if (!observe) {
    return (mutant) =>
      subject.check(mutant).then(
        (rules): Outcome => rules.length > 0 ? { kind: "caught", rules } : { kind: "survived" },
        (): Outcome => ({ kind: "unusable" }),
      );
  }
  const answers = await observe(original);
  return async (mutant) => {
    const seen = await observe(mutant).catch(() => undefined);
    if (!seen) return { kind: "unusable" };
    const difference = [...answers].find(([use, answer]) => seen.get(use) !== answer);
    if (!difference) return { kind: "unchanged" };
    const rules = await subject.check(mutant);
    if (rules.length > 0) return { kind: "caught", rules };
    const [use, expected] = difference;
    return { kind: "survived", use, expected, actual: seen.get(use) ?? "" };
  };
}
