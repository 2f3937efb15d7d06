import { ALL_FAULTS, FAULT_GROUPS } from "../../ard/mock/faults/all.ts";
import { Upstreams } from "../../ard/mock/federation.ts";
import type { Layer } from "../../ard/mock/layers.ts";
import { loadManifests } from "../../ard/mock/load.ts";
import { mockHandler } from "../../ard/mock/mock.ts";
import { listen } from "../../io/http/server.ts";
import { textFindings } from "../../report/text_findings.ts";
import { didYouMean } from "../../text/near_miss.ts";
import { number, quote } from "../../text/phrases.ts";
import { EXIT, type Invocation, UsageError } from "../usage/command.ts";
import { httpSettings, parseAddress } from "../options/http_settings.ts";
import { RequestLog } from "../output/request_log.ts";
import { interrupted } from "../../io/signals.ts";
import { complain, stderr, stdout } from "../output/terminal.ts";

const DEFAULT_PORT = 9010;
const LARGEST_FAULT_VALUE = 3_600_000;

export async function run(invocation: Invocation): Promise<number> {
  invocation.expectOperands(0);
  const port = invocation.integer("port", 0, 65535) ?? DEFAULT_PORT;
  const faults = invocation.all("fault").map((written) => faultLayer(written, invocation.has("manifest")));
  const token = invocation.one("token");
  const http = await httpSettings(invocation);
  http.secrets.add(token ?? "");
  const requestLog = new RequestLog(http.secrets);
  const log = (line: string): void => requestLog.add(line);
  const bases = invocation.all("upstream").map(parseAddress);
  if (bases.length > 0 && invocation.has("offline")) {
    throw new UsageError("--upstream needs the network, which --offline forbids.");
  }
  const upstreams = bases.length > 0 ? new Upstreams(bases, http, log) : undefined;

  const { entries, root, leftOut, refused } = await loadManifests(invocation.all("manifest"));
  for (const { target, findings } of refused) {
    stderr.write(textFindings(findings, stderr.paint));
    complain(`${target} is not a valid manifest, so the mock was not started`);
  }
  if (refused.length > 0) return EXIT.fail;
  for (const sentence of leftOut) complain(sentence);

  const handler = mockHandler({
    entries: invocation.has("manifest") ? entries : undefined,
    root,
    upstreams,
    token,
    faults,
    log,
  });
  const server = await listen(handler, invocation.one("host"), port);
  const stopRequested = interrupted();
  stdout.write(`${server.url}\n`);
  await stopRequested;
  // Not awaited: a client that holds a connection open must not keep the process alive.
  void server.close();
  await requestLog.flushed();
  return EXIT.pass;
}

/** Reads `NAME` or `NAME=N`. */
function faultLayer(written: string, hasOwnManifest: boolean): Layer {
  const [name, value] = written.split(/=(.*)/s);
  const fault = ALL_FAULTS.get(name);
  if (!fault) throw unknownFault(name);
  if (fault.needsExampleArtifacts && hasOwnManifest) {
    throw new UsageError(`--fault ${name} acts on the example artifacts, which are not served with --manifest.`);
  }
  if (value === undefined) return fault.layer;
  if (!fault.value) throw new UsageError(`--fault ${name} takes no value.`);
  if (!/^[1-9]\d*$/.test(value) || Number(value) > LARGEST_FAULT_VALUE) {
    throw new UsageError(
      `--fault ${name} takes a whole number from 1 to ${number(LARGEST_FAULT_VALUE)}, not ${quote(value)}.`,
    );
  }
  return fault.value.layerFor(Number(value));
}

function unknownFault(name: string): UsageError {
  const groups = Object.entries(FAULT_GROUPS).map(([heading, faults]) =>
    `${heading}: ${faults.map((fault) => fault.name).join(", ")}.`
  );
  return new UsageError(
    `there is no fault ${quote(name)}.${didYouMean(name, [...ALL_FAULTS.keys()])} ${groups.join(" ")}`,
  );
}
