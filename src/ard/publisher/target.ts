import { Assessment } from "../../engine/assessment.ts";
import type { Observations } from "../../engine/result.ts";
import { attempt } from "../../io/failure.ts";
import type { HttpClient } from "../../io/http/client.ts";
import { checkManifest } from "../manifest/check_manifest.ts";
import { MANIFEST_RULES } from "../manifest/rules.ts";
import { entriesInWords, type ManifestOptions } from "../manifest/target.ts";
import { classifyManifest } from "./answer.ts";
import { PREDECESSOR, PUBLISHER_RULES, publisherDiscovery, publisherWellKnown, WELL_KNOWN } from "./rules.ts";

export async function assessPublisher(url: URL, client: HttpClient, options: ManifestOptions): Promise<Observations> {
  const assessment = new Assessment(url.origin, [...PUBLISHER_RULES, ...MANIFEST_RULES]);
  const fix = `serve the manifest at ${url.origin}${WELL_KNOWN}`;
  for (const source of [WELL_KNOWN, PREDECESSOR]) {
    const { state, answer, reply } = classifyManifest(await attempt(client.send({ url: new URL(source, url) })));
    assessment.sources.push({ source, state, answer });
    if (!reply) continue;
    assessment.ran(publisherDiscovery, publisherWellKnown);
    if (source === PREDECESSOR) {
      assessment.report(publisherWellKnown, {
        message: `the manifest is only at ${source}, and may not be discovered`,
        fix,
      });
    }
    const { entries } = await checkManifest({ name: reply.url.href, bytes: reply.body }, assessment, options.revision);
    if (entries) assessment.extent = entriesInWords(entries.length);
    return assessment.observations();
  }
  const answers = assessment.sources.map(({ source, state, answer }) => `${source} is ${state} (${answer})`);
  assessment.report(publisherDiscovery, { message: `no source yields a manifest: ${answers.join("; ")}`, fix });
  return assessment.observations();
}
