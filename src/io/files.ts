import { IoFailure, systemReason } from "./failure.ts";
import { LIMITS } from "./limits.ts";
import { type Bytes, readLimited, tooLarge } from "./streams.ts";

export const STDIN = "-";

/** Reads a file, a pipe, or standard input for "-". */
export async function readInput(path: string, limit: number = LIMITS.documentBytes): Promise<Bytes> {
  try {
    if (path === STDIN) return await readLimited(Deno.stdin.readable, limit, "standard input");
    const info = Deno.statSync(path);
    if (info.isDirectory) throw new IoFailure("unreadable", `${path} is a folder, not a file`);
    if (!info.isFile) return await readLimited((await Deno.open(path)).readable, limit, path);
    if (info.size > limit) throw tooLarge(path, limit);
    return Deno.readFileSync(path);
  } catch (error) {
    if (error instanceof IoFailure) throw error;
    if (error instanceof Deno.errors.NotFound) throw new IoFailure("missing", `${path} does not exist`);
    throw new IoFailure("unreadable", `cannot read ${path}: ${systemReason(error)}`);
  }
}
