/** Resolves on Ctrl-C, or when a supervisor asks the process to end. */
export function interrupted(): Promise<void> {
  const signals: Deno.Signal[] = Deno.build.os === "windows" ? ["SIGINT"] : ["SIGINT", "SIGTERM"];
  return new Promise((resolve) => signals.forEach((signal) => Deno.addSignalListener(signal, resolve)));
}
