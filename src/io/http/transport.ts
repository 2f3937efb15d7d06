import type { Bytes } from "../streams.ts";

export type HeaderList = [name: string, value: string][];

/** One request as it goes out. Following a redirect makes another. */
export interface WireRequest {
  method: string;
  url: URL;
  headers: HeaderList;
  body?: string | Bytes;
  /** The origins whose redirects, links or entries led here, in order. Absent when the user named this URL. */
  ledBy?: readonly string[];
  /** Connect to one of these, with no look-up and no proxy. */
  addresses?: readonly string[];
  maxBytes: number;
  signal: AbortSignal;
  /** Hears the size of each piece of the body as it arrives. It may throw to stop the reply. */
  onReceive?: (size: number) => void;
  /** For a body that need not end. Given a reply's headers, it may return a test for the last piece to read. */
  readUntil?: (headers: Headers) => ((chunk: Uint8Array) => boolean) | undefined;
}

export interface WireReply {
  status: number;
  headers: Headers;
  /** Decompressed. */
  body: Bytes;
  /** Which of the request's `addresses` answered. */
  address?: string;
  /** From sending the request to the last byte of the reply, in whole milliseconds. */
  milliseconds?: number;
  /** It comes from a recording, and so does its time. */
  isReplayed?: boolean;
  /** In a replay, how long the request was held back when it was recorded. */
  millisecondsPaced?: number;
}

/** Answers one request, or throws an `IoFailure`. */
export type Transport = (request: WireRequest) => Promise<WireReply>;

export const UNRESOLVED = "the host name does not resolve";

/** The host of `url` if it is an IP address. The URL parser has brought every spelling into one of two forms. */
export function literalAddress({ hostname }: URL): string | undefined {
  if (hostname.startsWith("[")) return hostname.slice(1, -1);
  return /^(\d+\.){3}\d+$/.test(hostname) ? hostname : undefined;
}
