import { type Invocation, UsageError } from "../usage/command.ts";

/** Refuses a flag that none of the targets could use. A configuration serves many runs, so its settings are spared. */
export function refuseUnusedFlags(invocation: Invocation, hasLocalTarget: boolean): void {
  if (hasLocalTarget || !invocation.has("base-url") || invocation.config?.flags.has("base-url")) return;
  throw new UsageError(
    "--base-url says where local files will be served, but no target is local. " +
      "Name the site's folder, or leave out --base-url.",
  );
}
