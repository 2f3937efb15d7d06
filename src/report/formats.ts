import type { Report } from "../engine/result.ts";

/** A report in pieces. `workingFolder` is what paths in annotations are relative to. */
export type Format = (report: Report, workingFolder: string) => Iterable<string>;

export const FORMATS = {
  text: async () => (await import("./text.ts")).textReport,
  json: async () => (await import("./json.ts")).jsonReport,
  sarif: async () => (await import("./sarif.ts")).sarifReport,
  junit: async () => (await import("./junit.ts")).junitReport,
  github: async () => (await import("./github.ts")).githubReport,
  markdown: async () => (await import("./markdown.ts")).markdownReport,
  html: async () => (await import("./html.ts")).htmlReport,
} satisfies Record<string, () => Promise<Format>>;

export type FormatName = keyof typeof FORMATS;
