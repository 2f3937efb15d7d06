import { isCredentialName } from "../../io/credentials.ts";
import type { HeaderList } from "../../io/http/transport.ts";
import type { Secrets } from "../../io/secrets.ts";
import { UsageError } from "../usage/command.ts";
import { flagFile, linesIn } from "../input/user_files.ts";

// No message here quotes a value: any part of one may be a token.

/**
 * `Name: value`, whose last word may be `env:VARIABLE` or `@FILE`; or `@FILE`, whose lines are taken as they are.
 * `secrets` learns a last word that was kept off the command line, whatever its header is called.
 */
export async function headersFrom(written: string, secrets: Secrets): Promise<HeaderList> {
  if (written.startsWith("@")) return (await linesOf(written.slice(1))).map((line) => checked(split(line)));
  const [name, value] = split(written);
  // Without quotes, the shell has made the token an operand, which would be looked up as a target.
  if (value === "" && isCredentialName(name)) {
    throw new UsageError(`--header ${name} has no value; put the whole header in quotes: "${name}: value".`);
  }
  const [, start, variable, path] = /^(|.* )(?:env:([A-Za-z_]\w*)|@(\S+))$/.exec(value) ?? [];
  if (start === undefined) return [checked([name, value])];
  const secret = path === undefined ? Deno.env.get(variable)?.trim() : (await linesOf(path)).join("\n");
  if (!secret) throw new UsageError(`--header ${name}: the variable ${variable} is not set.`);
  secrets.add(secret);
  return [checked([name, start + secret])];
}

async function linesOf(path: string): Promise<string[]> {
  const lines = linesIn(await flagFile("header", path), "header", path);
  if (lines.length === 0) throw new UsageError(`--header: ${path} is empty.`);
  return lines;
}

function split(written: string): HeaderList[number] {
  const colon = written.indexOf(":");
  const name = written.slice(0, colon).trim();
  if (/[\r\n]/.test(written)) throw new UsageError("--header must not contain a line break.");
  if (colon < 0) throw new UsageError('--header has no colon; write it as "Name: value".');
  if (name === "") throw new UsageError('--header has an empty name; write it as "Name: value".');
  if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name)) {
    throw new UsageError("--header has a character in its name that HTTP forbids.");
  }
  return [name, written.slice(colon + 1).trim()];
}

function checked([name, value]: HeaderList[number]): HeaderList[number] {
  if (/[^\t\x20-\x7e]/.test(value)) {
    throw new UsageError(`the value of --header ${name} must be one line of printable ASCII.`);
  }
  return [name, value];
}
