import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** Ends the script with one sentence. */
export function stop(message: string): never {
  console.error(message);
  Deno.exit(1);
}

/** Runs a program in the project's root with its output shown, and tells whether it succeeded. */
export async function succeeds(program: string, args: string[], options: Deno.CommandOptions = {}): Promise<boolean> {
  try {
    return (await new Deno.Command(program, { args, cwd: ROOT, ...options }).spawn().status).success;
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) stop(`This task needs ${program}, which is not on PATH.`);
    throw error;
  }
}

export async function must(program: string, args: string[], options?: Deno.CommandOptions): Promise<void> {
  if (!await succeeds(program, args, options)) stop(`${program} ${args[0]} failed.`);
}
