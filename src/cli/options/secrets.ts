import { statIfThere } from "../../io/files.ts";
import { looksLikeUrl, parseUrl } from "../../io/http/url.ts";
import { MASK, Secrets } from "../../io/secrets.ts";

/** A target as it was typed, taken apart into what may be shown and what may not. */
export interface TypedTarget {
  shown: string;
  /** The same for all targets that differ only in their secrets. */
  address: string;
  userInformation: string;
  query: string;
}

/** In "bob:12/x@example.com", a URL parser takes "bob" for the host and the rest of the password for a path. */
export function hasUnescapedPassword(typed: string): boolean {
  return /^(\w+:\/\/)?(?!localhost:)[^/?#@.:[]+:\d*[/?#](?!\/)[^@]*@(localhost|[\w.-]+\.[a-z]{2,}|(\d+\.){3}\d+)([:/?]|$)/i
    .test(typed);
}

/** It takes any text, because a mistyped address is quoted too. */
export function takeApart(typed: string): TypedTarget {
  const scheme = looksLikeUrl(typed) ? typed.slice(0, typed.indexOf("//") + 2) : "";
  const rest = typed.slice(scheme.length);
  if (!/[@?]/.test(typed) || (!scheme && statIfThere(typed))) {
    return { shown: typed, address: addressOf(typed), userInformation: "", query: "" };
  }
  const url = hasUnescapedPassword(typed) ? undefined : parseUrl(`${scheme || "https://"}${rest}`);
  // In an address that does not parse, a password may hold any character. "@sha256:" starts an OCI digest.
  const userInformation = (url ? /^[^/?#]*(?=@)/ : /^.*(?=@(?!sha256:))/s).exec(rest)?.[0];
  const located = userInformation === undefined ? rest : rest.slice(userInformation.length + 1);
  // Then the "@" may as well be a part of the query, and nothing after it is safe to show.
  if (userInformation?.includes("?")) {
    return { shown: scheme + MASK, address: scheme + MASK, userInformation, query: located };
  }
  const [place, ...queries] = located.split("?");
  const query = queries.join("?");
  return {
    shown: scheme + place + (query ? `?${MASK}` : ""),
    address: addressOf(scheme + place),
    userInformation: userInformation ?? "",
    query,
  };
}

function addressOf(bare: string): string {
  const url = /^[./\\]/.test(bare) ? undefined : parseUrl(looksLikeUrl(bare) ? bare : `https://${bare}`);
  return url ? `${url.protocol}//${url.host}${url.pathname.replace(/\/+$/, "")}` : bare;
}

export function addTypedSecrets(secrets: Secrets, { userInformation, query }: TypedTarget): void {
  if (userInformation) secrets.addUserInformation(userInformation);
  if (query) secrets.addQuery(query);
}

/** For a message that may quote words of the command line. */
export function withoutTypedSecrets(message: string, words: readonly string[]): string {
  const secrets = new Secrets();
  for (const word of words.map((each) => each.replace(/^--[\w-]+=/, ""))) {
    const target = takeApart(word);
    if (target.shown === word) continue;
    message = message.replaceAll(word, () => target.shown);
    addTypedSecrets(secrets, target);
  }
  return secrets.mask(message);
}
