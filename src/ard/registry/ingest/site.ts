import { listen, type RunningServer } from "../../../io/http/server.ts";
import type { Entry } from "../../mock/entry.ts";
import { fileResponse, homePage, type HostedFile, manifestFile, robotsTxt } from "../../mock/site_pieces.ts";
import { WELL_KNOWN } from "../../model/well_known.ts";

export interface TestSite extends RunningServer {
  /** The paths of its own files that were asked for. */
  requested: Set<string>;
}

/** The site names no address of its own, so it works unchanged behind a tunnel or a port mapping. */
export async function serveSite(inManifest: readonly Entry[], inPage: readonly Entry[]): Promise<TestSite> {
  const files = new Map<string, HostedFile>([
    ["/", homePage({ links: { ard: WELL_KNOWN }, entries: inPage })],
    ["/robots.txt", robotsTxt()],
    [WELL_KNOWN, manifestFile(inManifest)],
  ]);
  const requested = new Set<string>();
  const server = await listen((request) => {
    const { pathname } = new URL(request.url);
    const file = files.get(pathname);
    if (!file) return new Response("Not found", { status: 404 });
    requested.add(pathname);
    return fileResponse(file);
  });
  return { ...server, requested };
}
