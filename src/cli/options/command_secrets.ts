import { credentialsIn, isCredentialName, isTargetsCredential } from "../../io/credentials.ts";
import type { Secrets } from "../../io/secrets.ts";

// As in TOKEN=value, --api-key value and "Authorization: Bearer value".
const NAMED_VALUE = /([A-Za-z][\w-]*)(?=(?:=|:? +)["']?(?:(?:Bearer|Basic) +)?([^\s"'&;|]+))/g;
// Shorter values are settings, such as the 1 of USE_TOKEN=1.
const SHORTEST_CREDENTIAL = 8;

/** Reports quote a user's command and its output, so the credentials that it is handed are masked. */
export function addCommandSecrets(secrets: Secrets, command: string): void {
  const inCommand = [...command.matchAll(NAMED_VALUE)].map(([, name, value]) => [name, value]);
  const handed = [
    ...inCommand.filter(([name]) => isCredentialName(name)),
    ...Object.entries(Deno.env.toObject()).filter(([name, value]) => isTargetsCredential(name, value)),
  ];
  for (const [, value] of handed) {
    // A path or a placeholder says where a credential is, and is not one.
    if (value.length >= SHORTEST_CREDENTIAL && !/^[{$/.~-]|^https?:/.test(value)) secrets.add(value);
  }
  for (const { value } of credentialsIn(command)) secrets.add(command.slice(...value));
}
