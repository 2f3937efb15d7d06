import { search } from "../../../examples/client.mjs";
import { identifiersAt } from "../../../examples/consumer.mjs";
import { assessClient } from "../../ard/consumer/client/assess_client.ts";
import { assessReader } from "../../ard/consumer/reader/assess.ts";
import { assessDocument } from "../../ard/walk/manifest_target.ts";
import { FAULTS } from "../../ard/mock/faults/all.ts";
import { EXAMPLE_ENTRIES, mockHandler } from "../../ard/mock/mock.ts";
import { liveSite } from "../../ard/publisher/site.ts";
import { assessPublisher } from "../../ard/walk/publisher_target.ts";
import { assessRegistry } from "../../ard/registry/target.ts";
import { exampleManifest } from "../../ard/manifest/examples.ts";
import { assessArtifact } from "../../artifacts/assess_artifact.ts";
import { EXAMPLE_SKILL } from "../../artifacts/content_rules.ts";
import type { Observations, TargetResult } from "../../engine/result.ts";
import { judge } from "../../engine/verdict.ts";
import { HttpClient } from "../../io/http/client.ts";
import { listen } from "../../io/http/server.ts";
import type { runShell } from "../../io/shell.ts";
import { utf8 } from "../../io/streams.ts";
import { printResult } from "../checking/live_text.ts";
import { EXIT, type Invocation } from "../usage/command.ts";
import { httpSettings, reachDirectly } from "../options/http_settings.ts";
import { stdout } from "../output/terminal.ts";

const CONSUMER = "node examples/consumer.mjs {site}";
const CLIENT = "node examples/client.mjs {registry}";
const FAULT = FAULTS.get("first-value-only")!;
const SKILL = { name: "tides/SKILL.md", bytes: utf8(EXAMPLE_SKILL) };
const STALE_MANIFEST = exampleManifest({
  type: "application/agent-skills+md",
  url: `data:text/markdown,${encodeURIComponent(EXAMPLE_SKILL)}`,
  digest: `sha256:${"0".repeat(64)}`,
});

export async function run(invocation: Invocation): Promise<number> {
  invocation.expectOperands(0);
  const bytes = utf8(JSON.stringify({ entries: EXAMPLE_ENTRIES }, null, 2));
  const servers = await Promise.all([[], [FAULT.layer]].map((faults) => listen(mockHandler({ faults }))));
  const [mock, faulty] = servers.map(({ url }) => new URL(url));
  for (const { url } of servers) reachDirectly(url);
  const settings = await httpSettings(invocation);
  const client = new HttpClient(settings);
  const siteClient = new HttpClient(settings, mock);
  const trial = { timeoutSeconds: settings.timeoutSeconds, onListen: reachDirectly };
  try {
    const results = [
      await step("A manifest: ard-check manifest ard.json", assessDocument({ name: "ard.json", bytes }, {})),
      await step(
        "A skill: ard-check artifact tides/SKILL.md",
        assessArtifact(SKILL.name, SKILL, {}).then(({ observations }) => observations),
      ),
      await step(
        `The mock as a publisher: ard-check publisher ${mock.origin} --follow`,
        assessPublisher(liveSite(mock, siteClient), { client: siteClient, mayFollow: true }),
      ),
      await step(`The mock as a registry: ard-check registry ${mock.origin}`, assessRegistry(mock, client, {})),
      await step(
        `A consumer of sites: ard-check consumer --impl "${CONSUMER}"`,
        assessReader(CONSUMER, { ...trial, run: inThisProcess(identifiersAt) }),
      ),
      await step(
        `A client of registries: ard-check consumer --impl "${CLIENT}"`,
        assessClient(CLIENT, { ...trial, run: inThisProcess(search) }),
      ),
    ];
    const stale = await step(
      "An entry whose digest is out of date, which must fail: ard-check manifest stale.json --follow",
      assessDocument({ name: "stale.json", bytes: utf8(STALE_MANIFEST) }, { mayFollow: true }),
    );
    const { findings } = await step(
      `The mock with --fault ${FAULT.name}, which must fail`,
      assessRegistry(faulty, client, {}),
    );
    const wentWell = results.every(({ verdict }) => verdict === "pass") && stale.verdict === "fail" &&
      findings.some(({ rule }) => rule.id === FAULT.caughtBy);
    stdout.write(
      wentWell
        ? "The good targets passed, and each planted fault was caught.\n"
        : "The demo did not go as it should.\n",
    );
    return wentWell ? EXIT.pass : EXIT.fail;
  } finally {
    await Promise.all(servers.map((server) => server.close()));
  }
}

/** Calls an example with the address that ends its command, since the demo may have no runtime to start. */
function inThisProcess(example: (address: string) => Promise<string[]>): typeof runShell {
  return async (command) => {
    const printed = (await example(command.split(" ").at(-1)!)).join("\n");
    return { ending: "exited", exitCode: 0, stdout: utf8(printed), stderr: utf8(""), printed };
  };
}

async function step(title: string, work: Promise<Observations>): Promise<TargetResult> {
  stdout.write(`${stdout.paint("bold", title)}\n`);
  const result = judge(await work);
  printResult(result);
  stdout.write("\n");
  return result;
}
