import type { JsonObject } from "../../../document/json/value.ts";
import { ApiError } from "../api_error.ts";
import { ARTIFACTS_PATH } from "../example_site.ts";
import { type Layer, layered } from "../layers.ts";
import { isManifestUrl } from "../published.ts";
import { routeOf } from "../routes.ts";
import { changeEntries, fault, type MockFault } from "./fault.ts";

const PAGE = '<!DOCTYPE html>\n<title>Example</title>\n<div id="app"></div>\n';
const TAMPERED = "Changed after publication.";
// Not a did:web, which would send clients to the network for its document.
const FORGED_IDENTITY = "spiffe://impostor.example/agent";

const isArtifactUrl = ({ pathname }: URL): boolean => pathname.startsWith(ARTIFACTS_PATH);
const holdsEntries = (url: URL): boolean => isManifestUrl(url) || url.pathname === "/";

/** Changes each successful reply at the addresses that `isAffected` picks. */
function changeFile(
  isAffected: (url: URL) => boolean,
  change: (response: Response, url: URL) => Response | Promise<Response>,
): Layer {
  return (next) => async (request) => {
    const url = new URL(request.url);
    const response = await next(request);
    return response.ok && isAffected(url) ? change(response, url) : response;
  };
}

const catchAll: Layer = (next) => (request) => {
  if (routeOf(new URL(request.url))) return next(request);
  return Promise.resolve(new Response(PAGE, { headers: { "content-type": "text/html; charset=utf-8" } }));
};

/** The artifact stays valid, so that only its digest gives it away. */
async function tamperedWith(response: Response, { pathname }: URL): Promise<Response> {
  const text = await response.text();
  const changed = pathname.endsWith(".json")
    ? JSON.stringify({ ...JSON.parse(text), description: TAMPERED }, null, 2)
    : `${text}\n${TAMPERED}\n`;
  return new Response(changed, { headers: response.headers });
}

function forged(entry: JsonObject): JsonObject {
  return { ...entry, trustManifest: { ...entry.trustManifest as JsonObject, identity: FORGED_IDENTITY } };
}

const forgeIdentities: Layer = (next) =>
  layered([
    changeEntries("search", forged),
    changeEntries("list", forged),
    changeFile(isManifestUrl, async (response) => {
      const { entries, ...root } = await response.json();
      return Response.json({ ...root, entries: entries.map(forged) }, { headers: response.headers });
    }),
  ], next);

function artifactFault(...parts: Parameters<typeof fault>): MockFault {
  return { ...fault(...parts), needsExampleArtifacts: true };
}

export const PUBLISHER_FAULTS: MockFault[] = [
  fault("catch-all", "publisher-discovery", "Every path outside the API answers with an HTML page", catchAll),
  fault(
    "redirect-loop",
    "publisher-discovery",
    "The manifest and home page redirect to themselves",
    changeFile(holdsEntries, (_, url) => new Response(null, { status: 302, headers: { location: url.pathname } })),
  ),
  fault("forged-identity", "trust-binding", "Entries have the identity of another domain", forgeIdentities),
  artifactFault(
    "dead-artifact",
    "artifact-reachable",
    "Artifacts answer 404",
    changeFile(isArtifactUrl, () => new ApiError(404, "this artifact is gone").toResponse()),
  ),
  artifactFault(
    "tampered-artifact",
    "trust-digest",
    "Artifacts differ from their digests",
    changeFile(isArtifactUrl, tamperedWith),
  ),
];
