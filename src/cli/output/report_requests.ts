import { type FormatName, formatOfFile, type Verbosity } from "../../report/formats.ts";
import { type Invocation, UsageError } from "../usage/command.ts";

export interface ReportFile {
  format: FormatName;
  path: string;
  /** The flag that asks for it, as a message names it. */
  flag: string;
}

export interface ReportRequests {
  /** The format of standard output. */
  printed: FormatName;
  files: ReportFile[];
}

export function isRequested(invocation: Invocation, ...formats: FormatName[]): boolean {
  const { printed, files } = reportRequests(invocation);
  return formats.includes(printed) || files.some(({ format }) => formats.includes(format));
}

/** What --format and --output ask for together. */
export function reportRequests(invocation: Invocation): ReportRequests {
  const files: ReportFile[] = [];
  const printed: FormatName[] = [];
  for (const value of invocation.all("format")) {
    const [format, path] = value.split(/=(.*)/s) as [FormatName, string?];
    if (path === "" || path === "-") {
      throw new UsageError(`--format ${value} names no file. For standard output, use --format ${format}.`);
    }
    if (path === undefined) printed.push(format);
    else files.push({ format, path, flag: `format ${value}` });
  }
  if (printed.length > 1) {
    throw new UsageError(
      `--format is given twice without a file. Give all but one a file, as in --format ${printed[1]}=FILE.`,
    );
  }
  const output = invocation.one("output");
  if (output === undefined) return { printed: printed[0] ?? "text", files };
  if (output === "-") throw new UsageError("--output - names no file. For standard output, leave out --output.");
  if (output.startsWith("=")) throw new UsageError(`-o takes its file after a space: -o ${output.slice(1)}.`);
  const format = printed[0] ?? formatOfFile(output);
  return { printed: "text", files: [{ format, path: output, flag: "output" }, ...files] };
}

export function verbosityOf(invocation: Invocation): Verbosity {
  if (!invocation.has("verbose")) return invocation.has("quiet") ? "quiet" : "normal";
  if (invocation.has("quiet")) throw new UsageError("--quiet and --verbose contradict each other. Give one of them.");
  return "verbose";
}
