import type { Complaint } from "../../document/document.ts";
import type { JsonObject } from "../../document/json/value.ts";
import { isLoopbackHost } from "../../io/http/url.ts";
import { quote } from "../../text/phrases.ts";
import { firstPlaceholder, textEntries } from "./server_values.ts";

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
// RFC 9110 allows a tab, and bytes from the space upwards but for DEL.
const NOT_IN_A_HEADER = /[^\t\x20-\x7e\x80-\xff]/;

/** What the prose asks of a server that clients connect to, beyond the types of its members. */
export function remoteComplaints({ url, headers }: JsonObject): Complaint[] {
  const complaint = typeof url === "string" ? urlComplaint(url) : undefined;
  return [...complaint ? [complaint] : [], ...headerComplaints(headers)];
}

// No message quotes a whole URL or the value of a header, since they often carry keys.

function urlComplaint(text: string): Complaint | undefined {
  const path = ["url"];
  const fix = 'write a whole URL that starts with "https://"';
  if (!/^https?:\/\//i.test(text) || !URL.canParse(text)) return { path, message: "the url is not an HTTP URL", fix };
  const { protocol, hostname, username, password } = new URL(text);
  if (protocol === "http:" && !isLoopbackHost(hostname)) {
    return { path, message: `the url uses plain HTTP for ${quote(hostname)}, which is allowed only on loopback`, fix };
  }
  if (username || password) {
    const message = "the url has a user name or password, so clients skip the server";
    return { path, message, fix: 'delete what stands before the "@": clients sign their users in themselves' };
  }
  if (text.includes("#")) {
    return {
      path,
      message: "the url has a fragment, so clients skip the server",
      fix: 'delete the "#" and what follows',
    };
  }
  const literal = sentAsWritten(text);
  return literal && { path, ...literal };
}

function headerComplaints(headers: unknown): Complaint[] {
  const firstSpellings = new Map<string, string>();
  return textEntries(headers).flatMap(([name, value]): Complaint[] => {
    const path = ["headers", name];
    if (!HEADER_NAME.test(name)) {
      const fix = "write the name alone, in letters, digits and hyphens";
      return [{ path, atKey: true, message: "HTTP does not allow this name for a header", fix }];
    }
    const first = firstSpellings.get(name.toLowerCase());
    if (first) {
      const message = `${quote(name)} repeats ${quote(first)}, since capitals do not tell headers apart`;
      return [{ path, atKey: true, message, fix: "delete one of them" }];
    }
    firstSpellings.set(name.toLowerCase(), name);
    if (NOT_IN_A_HEADER.test(value)) {
      const message = `the header ${quote(name)} holds a character that HTTP does not allow there`;
      return [{ path, message, fix: "write its value on one line, in ASCII" }];
    }
    const literal = sentAsWritten(value);
    return literal ? [{ path, ...literal }] : [];
  });
}

function sentAsWritten(text: string): Omit<Complaint, "path"> | undefined {
  const placeholder = firstPlaceholder(text);
  if (!placeholder) return undefined;
  return {
    severity: "warning",
    message: `clients send ${quote(placeholder)} as it is written, since they expand nothing in a url or header`,
    fix: "write the value itself or, if it is a credential, delete it: clients sign their users in themselves",
  };
}
