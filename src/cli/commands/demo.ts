import { assessDocument } from "../../ard/manifest/target.ts";
import { EXAMPLE_ENTRIES, mockHandler } from "../../ard/mock/mock.ts";
import { liveSite } from "../../ard/publisher/site.ts";
import { assessPublisher } from "../../ard/publisher/target.ts";
import { assessRegistry } from "../../ard/registry/target.ts";
import type { Observations } from "../../engine/result.ts";
import { judge } from "../../engine/verdict.ts";
import { HttpClient } from "../../io/http/client.ts";
import { listen } from "../../io/http/server.ts";
import { utf8 } from "../../io/streams.ts";
import { printResult } from "../checking.ts";
import { EXIT, type Invocation } from "../command.ts";
import { httpSettings } from "../http_settings.ts";
import { stdout } from "../terminal.ts";

export async function run(invocation: Invocation): Promise<number> {
  invocation.expectOperands(0);
  const bytes = utf8(JSON.stringify({ entries: EXAMPLE_ENTRIES }, null, 2));
  const server = await listen(mockHandler());
  const url = new URL(server.url);
  const client = new HttpClient(httpSettings(invocation), url);
  try {
    const passes = [
      await step("A manifest: ard-check manifest ard.json", assessDocument({ name: "ard.json", bytes }, {})),
      await step(
        `The mock as a publisher: ard-check publisher ${server.url}`,
        assessPublisher(liveSite(url, client), {}),
      ),
      await step(`The mock as a registry: ard-check registry ${server.url}`, assessRegistry(url, client, {})),
    ];
    return passes.every(Boolean) ? EXIT.pass : EXIT.fail;
  } finally {
    await server.close();
  }
}

async function step(title: string, work: Promise<Observations>): Promise<boolean> {
  stdout.write(`${stdout.paint("bold", title)}\n`);
  const result = judge(await work);
  printResult(result);
  stdout.write("\n");
  return result.verdict === "pass";
}
