import { lossyText, utf8 } from "../streams.ts";
import { createClientExempting } from "./proxy.ts";

const LONGEST_HEAD = 4096;
const CHUNK_BYTES = 32 * 1024;

interface Route {
  address: string;
  port: number;
  failure?: Error;
}

/**
 * A proxy on loopback for this process alone, which takes each host to one address. Deno's client cannot be given an
 * address for HTTPS: its "tcp" transport leaves out TLS. Here it still does the handshake and checks the certificate.
 */
export class Tunnel {
  readonly #routes = new Map<string, Route>();
  readonly #password = crypto.randomUUID();
  readonly #client: Deno.HttpClient;

  constructor(options: Deno.CreateHttpClientOptions) {
    const listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
    listener.unref();
    const basicAuth = { username: "", password: this.#password };
    const proxy = { url: `http://127.0.0.1:${listener.addr.port}`, basicAuth };
    this.#client = createClientExempting("", { ...options, proxy });
    this.#serve(listener);
  }

  /** Connections are reused, so a host keeps the address that it had first. */
  canTake(url: URL, address: string): boolean {
    return (this.#routes.get(authorityOf(url))?.address ?? address) === address;
  }

  fetch(url: URL, address: string, options: RequestInit): Promise<Response> {
    if (!this.#routes.has(authorityOf(url))) this.#routes.set(authorityOf(url), { address, port: portOf(url) });
    return fetch(url, { ...options, client: this.#client });
  }

  /** Why the host last took no connection. The client learns only that the tunnel did not open. */
  failureOf(url: URL): Error | undefined {
    return this.#routes.get(authorityOf(url))?.failure;
  }

  async #serve(listener: Deno.TcpListener): Promise<void> {
    while (true) {
      const near = await listener.accept().catch(() => undefined);
      // The client reports a broken connection by itself.
      if (near) this.#relay(near).catch(() => {}).finally(() => near.close());
      // File descriptors have run out. Requests that end will free some.
      else await new Promise((resume) => Deno.unrefTimer(Number(setTimeout(resume, 50))));
    }
  }

  async #relay(near: Deno.TcpConn): Promise<void> {
    near.unref();
    near.setNoDelay(true);
    const head = await readHead(near);
    const route = this.#routes.get(/^CONNECT (\S+)/.exec(head)?.[1] ?? "");
    if (!route || !head.includes(btoa(`:${this.#password}`))) return;

    // The client sends nothing until it is answered, so this read ends early only if it gives up.
    const hello = new Uint8Array(CHUNK_BYTES);
    const abandoned = new AbortController();
    const helloSize = near.read(hello).catch(() => null).finally(() => abandoned.abort());
    let far: Deno.TcpConn;
    try {
      far = await Deno.connect({ hostname: route.address, port: route.port, signal: abandoned.signal });
    } catch (error) {
      if (!abandoned.signal.aborted) route.failure = error as Error;
      return await sendAll(near, utf8("HTTP/1.1 502 Bad Gateway\r\n\r\n"));
    }
    try {
      far.unref();
      far.setNoDelay(true);
      await sendAll(near, utf8("HTTP/1.1 200 OK\r\n\r\n"));
      await sendAll(far, hello.subarray(0, await helloSize ?? 0));
      const reply = copy(far, near);
      // A server may stop reading while its reply is still on the way.
      await Promise.race([reply, copy(near, far).catch(() => reply)]);
    } finally {
      far.close();
    }
  }
}

function portOf({ port }: URL): number {
  return Number(port || 443);
}

function authorityOf(url: URL): string {
  return `${url.hostname}:${portOf(url)}`;
}

/** Empty if the head does not end within its limit. */
async function readHead(connection: Deno.Conn): Promise<string> {
  const bytes = new Uint8Array(LONGEST_HEAD);
  for (let length = 0; length < bytes.length;) {
    const size = await connection.read(bytes.subarray(length));
    if (size === null) break;
    const head = lossyText(bytes.subarray(0, length += size));
    if (head.endsWith("\r\n\r\n")) return head;
  }
  return "";
}

async function copy(from: Deno.Conn, to: Deno.Conn): Promise<void> {
  const chunk = new Uint8Array(CHUNK_BYTES);
  for (let size = await from.read(chunk); size !== null; size = await from.read(chunk)) {
    await sendAll(to, chunk.subarray(0, size));
  }
}

async function sendAll(connection: Deno.Conn, bytes: Uint8Array): Promise<void> {
  for (let written = 0; written < bytes.length;) written += await connection.write(bytes.subarray(written));
}
