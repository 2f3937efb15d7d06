import { Buffer } from "node:buffer";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { COMMANDS } from "../../src/cli/definitions.ts";
import { artifactJob } from "../../src/cli/jobs/artifact_jobs.ts";
import { httpSettings } from "../../src/cli/options/http_settings.ts";
import { parseInvocation } from "../../src/cli/usage/arguments.ts";
import { judge } from "../../src/engine/verdict.ts";
import { folder, SHARED } from "./cli.ts";
import { serve } from "./http.ts";
import { edited } from "./mutations.ts";

export const HAS_CONSUMERS = existsSync(join(SHARED, "consumers"));

const ARTIFACT = COMMANDS.find(({ name }) => name === "artifact");
const TYPES = { json: "application/json", md: "text/markdown", zip: "application/zip", gz: "application/gzip" };

function filesOf({ base, file }, { edit, files }) {
  const all = { ...file in base ? base : { [file]: JSON.stringify(base, null, 2) }, ...files };
  if (edit) all[file] = JSON.stringify(edited(JSON.parse(all[file]), edit), null, 2);
  return Object.entries(all).filter(([, text]) => text !== null);
}

function contentOf(text, origin) {
  return text.startsWith("base64:") ? Buffer.from(text.slice(7), "base64") : text.replaceAll("ORIGIN", origin);
}

async function findingsOf(target, args) {
  const invocation = await parseInvocation(ARTIFACT, [target, ...args]);
  const [, job] = artifactJob(target, invocation);
  const { findings } = judge(await job(await httpSettings(invocation), new Date()));
  return [...findings].filter(({ severity }) => severity !== "note");
}

/**
 * Checks each sample of a format as `ard-check artifact` would, from a server if it is to be followed. Each gains its
 * `findings` less the notes, and what was `said`: "error", "warning" or "nothing". What the unchanged base gets does not
 * count as something said about a sample, unless it is an error.
 */
export async function checkSamples(format) {
  const lines = Deno.readTextFileSync(join(SHARED, "consumers", `${format}.jsonl`)).trim().split("\n");
  const [head, ...samples] = lines.map((line) => JSON.parse(line));
  let files;
  await using server = await serve((request) => {
    const path = decodeURIComponent(new URL(request.url).pathname.slice(1));
    if (!files.has(path)) return new Response("not found", { status: 404 });
    const type = TYPES[path.split(".").at(-1)] ?? "text/plain";
    return new Response(files.get(path), { headers: { "content-type": type, "access-control-allow-origin": "*" } });
  });
  async function check(sample) {
    files = new Map(filesOf(head, sample).map(([path, text]) => [path, contentOf(text, server.url)]));
    if (head.args.includes("--follow")) return await findingsOf(`${server.url}/${head.file}`, head.args);
    using work = folder(Object.fromEntries(files));
    return await findingsOf(work.file(files.has(head.file) ? head.file : [...files.keys()][0]), head.args);
  }
  const usual = new Set((await check({})).map(({ message }) => message));
  const checked = [];
  for (const sample of samples) {
    const findings = (await check(sample)).filter(({ severity, message }) =>
      severity === "error" || !usual.has(message)
    );
    const said = ["error", "warning"].find((worst) => findings.some(({ severity }) => severity === worst));
    checked.push({ ...sample, findings, said: said ?? "nothing" });
  }
  return checked;
}

/** Sorts checked samples by their judges' verdicts. The last three lists are the disagreements. */
export function agreementOf(checked) {
  const samples = checked.filter(({ excused }) => !excused);
  const refused = samples.filter(({ rejectedBy }) => rejectedBy.length > 0);
  const refusedByAll = refused.filter(({ acceptedBy }) => acceptedBy.length === 0);
  const accepted = samples.filter(({ rejectedBy }) => rejectedBy.length === 0);
  return {
    refused,
    refusedByAll,
    accepted,
    missed: refused.filter(({ said }) => said === "nothing"),
    notFailed: refusedByAll.filter(({ said }) => said !== "error"),
    wronglyFailed: accepted.filter(({ said }) => said === "error"),
  };
}

// `deno run -A tests/support/consumers.ts FORMAT...` lists the disagreements.
if (import.meta.main) {
  for (const format of Deno.args) {
    const agreement = agreementOf(await checkSamples(format));
    console.log(format, Object.entries(agreement).map(([name, { length }]) => `${name} ${length}`).join(", "));
    for (const kind of ["missed", "notFailed", "wronglyFailed"]) {
      for (const { name, findings } of agreement[kind]) {
        console.log(`  ${kind}: ${name}: ${findings[0]?.message ?? ""}`);
      }
    }
  }
}
