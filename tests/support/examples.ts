import { lintWorkflow } from "../../src/agentrc/reference/workflow.ts";
import { FAULTS } from "../../src/ard/mock/faults/all.ts";
import { liveSite } from "../../src/ard/publisher/site.ts";
import { assessPublisher } from "../../src/ard/walk/publisher_target.ts";
import { assessRegistry } from "../../src/ard/registry/target.ts";
import { ruleNamed } from "../../src/cli/options/all_rules.ts";
import { lint } from "./agentrc.ts";
import { cliJson, folder } from "./cli.ts";
import { clientFor, hostsTransport, serve } from "./http.ts";
import { check, entry, manifestOf } from "./manifest.ts";
import { assessMock, manyEntries } from "./registry.ts";

/** Serves a transcript of the kind that `explain` prints. */
function serveTranscript(transcript) {
  const routes = transcript.split(/^(?=(?:GET|POST) \S+ -> \d+$)/m).map((block) => {
    const [head, body = ""] = block.split(/\n\n(.*)/s);
    const [first, ...headers] = head.split("\n");
    const [route, status] = first.split(" -> ");
    return { route, body, status: Number(status), headers: headers.map((line) => line.split(": ")) };
  });
  return serve((request) => {
    const found = routes.find(({ route }) => route === `${request.method} ${new URL(request.url).pathname}`);
    return found ? new Response(found.body, found) : new Response(null, { status: 404 });
  });
}

async function onSite(transcript, assess) {
  await using server = await serveTranscript(transcript);
  const url = new URL("https://example.com");
  return await assess(url, clientFor(url, { transport: hostsTransport({ "example.com": server }) }));
}

async function viaCli(args, stdin) {
  const { target } = await cliJson(args, { stdin });
  return { findings: target.findings.map((finding) => ({ ...finding, rule: ruleNamed(finding.rule) })) };
}

const mockRuns = new Map();

/** Many rules have the same command as their example, above all that of the mock with no fault. */
function onMock(command, { id }) {
  // Only more entries than the examples fill a default page.
  const isLarge = id === "list-page-bounds";
  const key = `${isLarge} ${command}`;
  if (!mockRuns.has(key)) {
    const faults = command.split(" --fault ").slice(1).map((name) => FAULTS.get(name).layer);
    mockRuns.set(key, assessMock({ faults, entries: isLarge ? manyEntries(30) : undefined }));
  }
  return mockRuns.get(key);
}

/** How to run each kind of rule example. */
export const EXAMPLE_RUNNERS = {
  "manifest": (text) => check(text),
  "bytes": (text) => {
    const characters = text.replace(/\\x(..)/g, (_, hex) => String.fromCharCode(parseInt(hex, 16)));
    return check(Uint8Array.from(characters, (character) => character.charCodeAt(0)));
  },
  "entry": (text) => check({ entries: [JSON.parse(text)] }),
  "terms of an entry": (text) => check(manifestOf(entry(JSON.parse(text)))),
  "terms of an entry with no url": (text) => check(manifestOf(entry({ ...JSON.parse(text), url: undefined }))),
  "site": (text) => onSite(text, (url, client) => assessPublisher(liveSite(url, client), {})),
  "site, with --follow": (text) =>
    onSite(text, (url, client) => assessPublisher(liveSite(url, client), { client, mayFollow: true })),
  "Agentfile": lint,
  "workflow": (text) => lintWorkflow({ name: "workflow.yaml", bytes: new TextEncoder().encode(text) }),
  "command": (line) => viaCli(line.split(" ").slice(1)),
  "line of --targets": (line) => viaCli(["manifest", "--targets", "-"], line),
  "baseline of examples/ard.json": async (text) => {
    using work = folder({ baseline: text });
    return await viaCli(["manifest", "examples/ard.json", "--baseline", work.file("baseline")]);
  },
  "mock": onMock,
  "registry": (text) => onSite(text, (url, client) => assessRegistry(url, client, { pause: async () => {} })),
};
