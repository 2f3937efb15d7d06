import { IoFailure, systemReason } from "../failure.ts";

export interface RunningServer {
  /** Without a trailing slash. */
  url: string;
  /** Stops at once, without waiting for open connections. */
  close(): Promise<void>;
}

/** Listens on `hostname`; port 0 picks a free one. */
export async function listen(
  handler: (request: Request) => Response | Promise<Response>,
  hostname = "127.0.0.1",
  port = 0,
): Promise<RunningServer> {
  const stop = new AbortController();
  const listening = Promise.withResolvers<{ port: number }>();
  const host = hostname.includes(":") ? `[${hostname}]` : hostname;
  try {
    const server = Deno.serve({ hostname, port, signal: stop.signal, onListen: listening.resolve }, handler);
    return {
      url: `http://${host}:${(await listening.promise).port}`,
      close() {
        stop.abort();
        return server.finished;
      },
    };
  } catch (error) {
    throw new IoFailure("unreachable", `cannot listen on ${host}:${port}: ${systemReason(error)}`);
  }
}
