import { artifactOf } from "../../mock/example_artifacts.ts";
import { drawMarker, MARKER_PUBLISHER } from "../../mock/markers.ts";
import type { HostedFile } from "../../mock/site_pieces.ts";

/** What a marker's `url` serves. It holds no marker's token, so printing it proves nothing. */
interface Artifact extends HostedFile {
  path: string;
}

function artifact(folder: string, type: string, formatType = type): Artifact {
  const { path, text } = artifactOf({
    ...drawMarker(),
    identifier: `urn:air:${MARKER_PUBLISHER}:agent:marker`,
    type: formatType,
    description: "A test artifact that ard-check made. It offers nothing.",
    version: "1.0.0",
    representativeQueries: ["show a test entry"],
    capabilities: ["nothing"],
    tags: ["test"],
  });
  return { path: `/artifacts/${folder}/${path}`, type, text };
}

const SKILL_TYPE = "application/agent-skills+md";

// A program may care for one type of resource alone.
export const KNOWN_ARTIFACTS: readonly Artifact[] = [
  artifact("a2a", "application/a2a-agent-card+json"),
  artifact("mcp", "application/mcp-server-card+json"),
  artifact("skill", "application/ai-skill+md", SKILL_TYPE),
  artifact("markdown", 'text/markdown; profile="urn:air:agent-skills"', SKILL_TYPE),
];

export const UNKNOWN_ARTIFACT: Artifact = {
  path: "/artifacts/gadget.json",
  type: "application/vnd.example.gadget+json",
  text: "{}\n",
};

export function artifactAt(path: string): HostedFile | undefined {
  return [...KNOWN_ARTIFACTS, UNKNOWN_ARTIFACT].find((each) => each.path === path);
}
