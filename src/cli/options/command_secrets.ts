import { COMMAND_VALUE, credentialsIn, isCredentialName, isTargetsCredential } from "../../io/credentials.ts";
import type { Secrets } from "../../io/secrets.ts";

// Shorter values are settings, such as the 1 of USE_TOKEN=1.
const SHORTEST_CREDENTIAL = 8;

/** A path or a placeholder says where a credential is, and is not one. */
function mayBeCredential(value: string): boolean {
  return value.length >= SHORTEST_CREDENTIAL && !/^[{$/.~-]|^https?:/.test(value);
}

/** Reports quote a user's command and its output, so the credentials that it is handed are masked. */
export function addCommandSecrets(secrets: Secrets, command: string): void {
  const inWords = credentialsIn(
    command,
    (name, value) => isCredentialName(name) && mayBeCredential(value),
    COMMAND_VALUE,
  );
  for (const { value } of [...inWords, ...credentialsIn(command)]) secrets.add(command.slice(...value));
  for (const [name, value] of Object.entries(Deno.env.toObject())) {
    if (isTargetsCredential(name, value) && mayBeCredential(value)) secrets.add(value);
  }
}
