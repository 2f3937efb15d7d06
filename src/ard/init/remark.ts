/** In the order in which they are shown. */
export const REMARK_KINDS = [
  "added",
  "updated",
  "removed",
  "skipped",
  "changed",
  "gone",
  "signed",
  "broken",
  "to do",
] as const;

/** One thing that init tells the owner. */
export interface Remark {
  kind: typeof REMARK_KINDS[number];
  /** A file or an identifier. */
  subject: string;
  text: string;
  /** It fails the run, as every "gone", "signed" and "broken" one does. */
  isFault?: boolean;
}
