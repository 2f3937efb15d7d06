import { mockHandler } from "../../ard/mock/mock.ts";
import { listen } from "../../io/http/server.ts";
import { EXIT, type Invocation } from "../command.ts";
import { interrupted } from "../signals.ts";
import { stdout } from "../terminal.ts";

const DEFAULT_PORT = 9010;

export async function run(invocation: Invocation): Promise<number> {
  invocation.expectOperands(0);
  const port = invocation.integer("port", 0, 65535) ?? DEFAULT_PORT;
  const server = await listen(mockHandler(), invocation.one("host"), port);
  const stopRequested = interrupted();
  stdout.write(`${server.url}\n`);
  await stopRequested;
  // Not awaited: a client that holds a connection open must not keep the process alive.
  void server.close();
  return EXIT.pass;
}
