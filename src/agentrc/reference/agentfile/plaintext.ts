import { CREDENTIAL_NAME, CREDENTIAL_OPTION, CREDENTIAL_SOURCE } from "./grammar.ts";
import type { Directive } from "./parse.ts";

export interface SecretSpan {
  offset: number;
  length: number;
  /** What it looks like, in words. */
  kind: string;
}

const TOKEN_SHAPES: [kind: string, shape: RegExp][] = [
  ["a GitHub token", /\b(?:gh[pousr]_[A-Za-z0-9]{20,255}|github_pat_\w{20,255})/g],
  ["a GitLab token", /\bglpat-[\w-]{20,255}/g],
  ["an AWS access key", /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g],
  ["a Slack token", /\bxox[abeprs]-\d[\w-]{10,255}/g],
  ["a Stripe key", /\b[sr]k_live_[A-Za-z0-9]{16,255}/g],
  [
    "an API key",
    /(?<![\w-])(?:sk-(?=[\w-]{0,60}\d)(?=[\w-]{0,60}[A-Z])[\w-]{20,255}|AIza[\w-]{35}|hf_[A-Za-z0-9]{34})/g,
  ],
  ["a private key", /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----\s+[A-Za-z0-9+/=\s]{40,8000}/g],
];
// Source code is full of made-up URLs, so this one applies only to directives.
const PASSWORD_IN_URL = /(?<=:\/\/[^\s/:@]{0,100}:)[^\s/@$]{1,255}(?=@)/;

/** Well-known shapes of token, anywhere in a text. */
export function tokenShapesIn(text: string): SecretSpan[] {
  return TOKEN_SHAPES.flatMap(([kind, shape]) => {
    return [...text.matchAll(shape)].map((match) => ({ kind, offset: match.index, length: match[0].length }));
  });
}

const ENV_FILE = /(^|\/)(\.env(rc|\.[^/]+)?|[^/]+\.env)$/i;
const TEMPLATE = /\b(example|sample|template|dist)\b[^/]*$/i;
// A value that starts with "$" or "<" stands for the secret and is not one.
const SECRET_SETTING =
  /^[ \t]*(?:export[ \t]+)?(?:\w{0,80}(?:PASSWORD|PASSWD|PASSPHRASE|SECRET|TOKEN|(?:API|ACCESS|SECRET|PRIVATE)_?KEY)|(?:\w{1,80}_)?PASS|\w{1,80}_PWD)[ \t]*=[ \t]*["']?[^\s"'$<#]/im;

/** The names of files that keep logins, each with how a password is written there. */
const SETTINGS_FILES: [name: RegExp, password: RegExp][] = [
  [ENV_FILE, SECRET_SETTING],
  [/(^|\/)[._]netrc$/i, /^(?:[^#\n]{0,500}[ \t])?password\s{1,80}["']?[^\s"'$<]/m],
  [/(^|\/)\.pgpass$/, /^(?:[^#:\n]{1,255}:){4}[^\s$<]/m],
  [/(^|\/)\.git-credentials$/, PASSWORD_IN_URL],
  [/(^|\/)\.npmrc$/, /^[^#;\n]{0,500}_(?:authToken|auth|password)[ \t]*=[ \t]*["']?[^\s"'$<]/m],
  [/(^|\/)(\.pypirc|\.my\.cnf|\.aws\/credentials)$/, SECRET_SETTING],
  [/(^|\/)\.docker\/config\.json$/, /"(?:auth|password|identitytoken)"\s*:\s*"[^"$<]/],
];

/** The first password in a file of settings or logins, which is known by its name. */
export function secretInSettingsFile(path: string, text: string): SecretSpan | undefined {
  const [, password] = SETTINGS_FILES.find(([name]) => name.test(path)) ?? [];
  if (!password || TEMPLATE.test(path)) return undefined;
  const match = password.exec(text) ?? PASSWORD_IN_URL.exec(text);
  return match ? { kind: "a password or key", offset: match.index, length: match[0].length } : undefined;
}

/** The arguments that are, or may be, a secret written out. */
export function secretsInDirective({ keyword, arguments: args, offsets }: Directive): SecretSpan[] {
  if (keyword === "CRED" && isPlaintextCredential(args)) {
    const first = args.length > 1 && CREDENTIAL_NAME.test(args[0]) && !/^(host|inject):/.test(args[1]) ? 1 : 0;
    const offset = offsets[first + 1];
    return [{
      kind: "a secret in place of a reference",
      offset,
      length: offsets.at(-1)! + args.at(-1)!.length - offset,
    }];
  }
  return args.flatMap((argument, at) => {
    const password = argument.includes("@") ? PASSWORD_IN_URL.exec(argument) : null;
    return password
      ? { kind: "a password in a URL", offset: offsets[at + 1] + password.index, length: password[0].length }
      : [];
  });
}

/** Anything that is neither a name, a source nor an option has to be taken for the secret itself. */
function isPlaintextCredential([name, ...rest]: string[]): boolean {
  if (name === undefined) return false;
  if (/^(host|inject):/.test(rest[0] ?? "")) return true;
  const isKnown = (argument: string): boolean =>
    CREDENTIAL_SOURCE.test(argument) || CREDENTIAL_OPTION.test(argument) || /^(host:|inject:\w{0,8})$/.test(argument);
  return (!CREDENTIAL_NAME.test(name) && !isKnown(name)) || !rest.every(isKnown);
}

/** The text with each span starred out. Offsets and lines stay as they were. */
export function withSpansMasked(text: string, spans: readonly SecretSpan[]): string {
  let masked = "";
  let kept = 0;
  for (const { offset, length } of spans.toSorted((a, b) => a.offset - b.offset)) {
    const from = Math.max(offset, kept);
    const to = Math.max(offset + length, kept);
    masked += text.slice(kept, from) + text.slice(from, to).replace(/\S/g, "*");
    kept = to;
  }
  return masked + text.slice(kept);
}
