import type { Recorder } from "../../engine/recorder.ts";
import type { Obstacle } from "../../engine/standing.ts";
import { listed } from "../../text/phrases.ts";
import type { CheckedManifest } from "../manifest/check_manifest.ts";
import type { Revision } from "../model/revision.ts";
import { WELL_KNOWN } from "../model/well_known.ts";
import { denialIn } from "./answer.ts";
import { Discovery, isPredecessor, LINK, type Lookup, NO_HEADERS } from "./discovery.ts";
import { checkFound } from "./found.ts";
import { findMisplaced } from "./misplaced.ts";
import { obstacleIn } from "../model/obstacle.ts";
import { PROJECT_PATH_REMEDY, remedyFor } from "./remedy.ts";
import { publisherCopies, publisherDiscovery, publisherLink, publisherReachable, publisherWellKnown } from "./rules.ts";
import { checkPublishers, SERVING_RULES } from "./serving.ts";
import type { Site } from "./site.ts";

// A row among the sources, and no rule: ARD defines nothing here that a site could pass or fail.
const DNS = { source: "DNS", state: "not checked", answer: "ARD defines no layout for its records" };

/** Looks for the site's manifests, and checks how they are served and what they hold. */
export async function checkSite(site: Site, recorder: Recorder, revision?: Revision): Promise<CheckedManifest[]> {
  if (site.obstacle) {
    recorder.report(publisherReachable, { message: site.obstacle, fix: "build the site first, or name its domain" });
    recorder.obstacle = "publishes-nothing";
    return [];
  }
  const lookups = await new Discovery(site).run();
  recorder.sources.push(...lookups.map(({ source, state, answer }) => ({ source, state, answer })), DNS);
  recorder.ran(publisherReachable);
  const found = lookups.filter(({ reply }) => reply);
  if (found.length === 0) {
    recorder.obstacle = obstacleAmong(lookups);
    await reportNothingFound(lookups, site, recorder);
    return [];
  }

  checkSources(lookups, found, site, recorder);
  if (site.folder && lookups[0].reply) await checkDeployment(site.folder, recorder);
  const manifests = await checkFound(found, site, recorder, revision);
  if (site.isLive) checkPublishers(manifests, site.page.hostname, recorder);
  else recorder.notVerified("a folder does not show how it will be served", ...SERVING_RULES);
  return manifests;
}

/** A deployed site shows what its host serves. For a folder, only its address and its settings can tell. */
async function checkDeployment({ path, baseUrl }: NonNullable<Site["folder"]>, recorder: Recorder): Promise<void> {
  const prefix = baseUrl?.pathname.replace(/\/+$/, "");
  if (prefix) {
    recorder.report(publisherWellKnown, {
      message: `the manifest will be served at ${prefix}${WELL_KNOWN}, where consumers do not look`,
      cause: "project path",
      fix: PROJECT_PATH_REMEDY,
    });
  }
  const { dotFolderDrops } = await import("./deploy_files.ts");
  for (const drop of await dotFolderDrops(path, baseUrl)) recorder.report(publisherWellKnown, drop);
}

/** A source that might have had a manifest, but is not in the recording or the folder. */
function isUnasked({ state, answer }: Lookup): boolean {
  return state === "not checked" && answer !== NO_HEADERS;
}

/** The answer does not show that nothing is there, so a manifest may have gone unchecked. */
function mayHideManifest({ state }: Lookup): boolean {
  return state === "blocked" || state === "unreachable" || state === "failed";
}

/** The server is willing to answer, and gives no manifest there. */
function isAbsent(lookup: Lookup): boolean {
  return lookup.state === "missing" || lookup.state === "catch-all" || denialIn(lookup) !== undefined;
}

/** A site publishes nothing only if no address where a manifest was asked for may hide one. */
function obstacleAmong(lookups: Lookup[]): Obstacle | undefined {
  const hiding = lookups.find((lookup) => lookup.visit && mayHideManifest(lookup));
  if (hiding) return obstacleIn(hiding.visit!.end);
  if (lookups.some(isUnasked)) return "not-verified";
  const isBroken = lookups.some(({ state, isAdvertised }) => isAdvertised && state === "failed");
  return isBroken ? undefined : "publishes-nothing";
}

async function reportNothingFound(lookups: Lookup[], site: Site, recorder: Recorder): Promise<void> {
  const [wellKnown] = lookups;
  const alike = Map.groupBy(lookups, ({ state, answer }) => state === "none" ? "none" : `${state} (${answer})`);
  const answers = [...alike].map(([answer, group]) => `${listed(group.map(({ source }) => source))}: ${answer}`);
  const isDown = lookups.every(({ state }) => state === "unreachable");
  const misplaced = isAbsent(wellKnown) ? await findMisplaced(site) : undefined;
  const flaw = misplaced?.problem ? `, and it is not JSON: ${misplaced.problem}` : "";
  const hint = misplaced ? `A manifest sits at ${misplaced.path}, where consumers do not look${flaw}. ` : "";
  const message = isDown
    ? `the site is unreachable: ${wellKnown.answer}`
    : `no source yields a manifest. ${hint}${answers.join("; ")}; DNS: not checked`;
  const isOpenQuestion = wellKnown.state === "unreachable" || lookups.some(isUnasked);
  recorder.report(isOpenQuestion ? publisherReachable : publisherDiscovery, {
    message,
    cause: wellKnown.state,
    fix: remedyFor(lookups, site, misplaced?.path) + (flaw && "; also repair its JSON"),
  });
}

function riskOf(found: Lookup[]): string {
  const links = found.filter(({ source }) => source === LINK);
  if (links.length === 0) return "it may not be discovered";
  return links.every(({ isOutsideHead }) => isOutsideHead)
    ? "it may not be discovered: the link is outside the page's head, where only some consumers (Lighthouse) look"
    : "consumers that skip the page will miss it";
}

function checkSources(lookups: Lookup[], found: Lookup[], site: Site, recorder: Recorder): void {
  recorder.ran(publisherDiscovery, publisherWellKnown);
  const [wellKnown] = lookups;
  if (isUnasked(wellKnown)) recorder.notVerified(wellKnown.answer, publisherWellKnown);
  else if (!wellKnown.reply) {
    const sources = [...new Set(found.map(({ source }) => source))];
    const message = `the manifest is found only through ${listed(sources)}, so ${riskOf(found)}; ${WELL_KNOWN} is ` +
      `${wellKnown.state} (${wellKnown.answer})`;
    recorder.report(publisherWellKnown, {
      message,
      cause: "elsewhere",
      fix: remedyFor(lookups, site),
      blocks: mayHideManifest(wellKnown),
    });
  }

  recorder.notOffered("the site advertises no address", publisherLink);
  for (const lookup of lookups.slice(1)) {
    const { source, state, answer, isAdvertised } = lookup;
    if (isUnasked(lookup)) recorder.notVerified(answer, isPredecessor(lookup) ? publisherCopies : publisherLink);
    else if (isAdvertised && state === "found") recorder.ran(publisherLink);
    else if (isAdvertised) {
      const message = `${source} leads to no manifest: ${state} (${answer})`;
      recorder.report(publisherLink, {
        message,
        cause: source,
        subject: source,
        blocks: mayHideManifest(lookup),
        fix: lookup.visit?.request.url.href === wellKnown.visit?.request.url.href
          ? `serve the manifest at ${WELL_KNOWN}`
          : `point it at ${WELL_KNOWN}, or remove it`,
      });
    }
  }
}
