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
  maxBytes: number;
  signal: AbortSignal;
  /** Hears the size of each piece of the body as it arrives. It may throw to stop the reply. */
  onReceive?: (size: number) => void;
}

export interface WireReply {
  status: number;
  headers: Headers;
  /** Decompressed. */
  body: Bytes;
}

/** Answers one request, or throws an `IoFailure`. */
export type Transport = (request: WireRequest) => Promise<WireReply>;
