import type { Report } from "../../engine/result.ts";
import { type FormatName, FORMATS, FORMATS_WITH_PATHS, type Locate, type Verbosity } from "../../report/formats.ts";
import { save } from "../output/outputs.ts";
import type { ReportRequests } from "../output/report_requests.ts";
import { batched, complain, stdout } from "../output/terminal.ts";

export type Write = () => void | Promise<void>;

/**
 * Loads every format first, so that nothing is waited for between two files. Standard output comes last, because its
 * reader may leave early. Text for it has been printed already.
 */
export async function reportWrites(
  { printed, files }: ReportRequests,
  report: Report,
  verbosity: Verbosity,
): Promise<Write[]> {
  const hasPaths = [printed, ...files.map(({ format }) => format)].some((name) => FORMATS_WITH_PATHS.includes(name));
  const locate: Locate = hasPaths ? (await import("./repository.ts")).repositoryLocator() : () => undefined;
  async function writeOf(name: FormatName, put: (pieces: Iterable<string>) => void): Promise<Write> {
    const format = await FORMATS[name]();
    // A file is whole, however quiet the terminal.
    return () => put(format(report, locate, verbosity === "quiet" && put !== print ? "normal" : verbosity));
  }
  const writes = files.map(({ format, path }) => writeOf(format, (pieces) => save(path, pieces)));
  return await Promise.all(printed === "text" ? writes : [...writes, writeOf(printed, print)]);
}

function print(pieces: Iterable<string>): void {
  for (const batch of batched(pieces)) stdout.write(batch);
}

/** A write that fails does not keep the others from being made. Each failure is told, and the last is thrown. */
export async function attemptEveryWrite(writes: readonly Write[]): Promise<void> {
  let failure: Error | undefined;
  for (const write of writes) {
    try {
      await write();
    } catch (error) {
      if (failure) complain(failure.message);
      failure = error as Error;
    }
  }
  if (failure) throw failure;
}
