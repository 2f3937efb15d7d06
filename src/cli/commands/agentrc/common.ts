import { type AuditSink, fileSink } from "../../../agentrc/reference/agent/audit.ts";
import { Refusal } from "../../../agentrc/reference/agent/refusal.ts";
import { Store } from "../../../agentrc/reference/store.ts";
import { IoFailure } from "../../../io/failure.ts";
import { readInput, STDIN } from "../../../io/files.ts";
import { lossyText, utf8, writeAll } from "../../../io/streams.ts";
import { textFindings } from "../../../report/text_findings.ts";
import { PASSWORD_VARIABLE } from "../../agentrc_definitions.ts";
import { EXIT, type Invocation, UsageError } from "../../usage/command.ts";
import { httpSettings } from "../../options/http_settings.ts";
import { refuseProtectedFile } from "../../output/protected_files.ts";
import { withoutTypedSecrets } from "../../options/secrets.ts";
import { complain, stderr } from "../../output/terminal.ts";

/** Runs one of the reference's commands. A refusal is printed, and ends it with exit code 1. */
export async function withStore(
  invocation: Invocation,
  work: (store: Store, mask: (text: string) => string) => Promise<number>,
): Promise<number> {
  const username = invocation.one("username");
  const password = invocation.has("password-stdin")
    ? lossyText(await readInput(STDIN)).replace(/\r?\n$/, "")
    : Deno.env.get(PASSWORD_VARIABLE);
  if (username !== undefined && !password) {
    throw new UsageError(`--username needs --password-stdin, or a password in ${PASSWORD_VARIABLE}.`);
  }
  if (username === undefined && invocation.has("password-stdin")) {
    throw new UsageError("--password-stdin needs --username.");
  }
  const http = await httpSettings(invocation);
  http.secrets.add(password ?? "");
  const mask = (text: string): string => http.secrets.mask(withoutTypedSecrets(text, invocation.operands));
  try {
    return await work(
      new Store(http, username === undefined ? undefined : { username, password: password! }),
      mask,
    );
  } catch (error) {
    if (error instanceof IoFailure) throw new IoFailure(error.kind, mask(error.message), error);
    if (!(error instanceof Refusal)) throw error;
    stderr.write(textFindings(error.findings, stderr.paint));
    complain(mask(error.message));
    return EXIT.fail;
  }
}

/** Not through `stderr`, which forgives a closed pipe: a lost record must stop the work. */
export function auditSink(invocation: Invocation): AuditSink {
  const path = invocation.one("audit");
  if (path === undefined) return (line) => writeAll(Deno.stderr, utf8(line));
  // These name a stream, which the shell may have sent to a log that holds other text.
  if (!/^\/dev\/(stdout|stderr|fd\/\d+)$/.test(path)) refuseProtectedFile("audit", path);
  return fileSink(path);
}

/** A name from an Agentfile or reference, as a folder in the current one. */
export function defaultLayout(name: string): string {
  return `${name.replace(/[^\w-]+/g, "-")}.oci`;
}
