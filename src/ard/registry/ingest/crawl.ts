import type { Recorder } from "../../../engine/recorder.ts";
import { runShell } from "../../../io/shell.ts";
import type { Connection } from "../client/connection.ts";
import type { Markers } from "./markers.ts";
import { serveSite } from "./site.ts";
import { Sightings } from "./sightings.ts";

const COMMAND_SECONDS = 300;

export interface Ingestion {
  /** It holds {site}. */
  command: string;
  connection: Connection;
  recorder: Recorder;
  /** The markers of every site that was read. */
  offered: Markers[];
}

export interface Crawl {
  sightings: Sightings;
  requested: ReadonlySet<string>;
}

export class CommandFailed extends Error {}

/** Has the registry ingest a new site, and looks for its markers. */
export async function crawl(ingestion: Ingestion, inManifest: Markers[], inPage: Markers[] = []): Promise<Crawl> {
  const { command, connection, offered } = ingestion;
  const sought = [...inManifest, ...inPage];
  const site = await serveSite(inManifest.flatMap(({ entries }) => entries), inPage.flatMap(({ entries }) => entries));
  try {
    const { failure } = await runShell(command.replaceAll("{site}", site.url), { timeoutSeconds: COMMAND_SECONDS });
    if (failure) throw new CommandFailed(failure);
    const sightings = new Sightings(connection);
    await sightings.lookFor(sought);
    if (sought.some((markers) => sightings.lacksSomeOf(markers))) {
      await connection.waitForIndex({ isAfterChange: true });
      await sightings.lookFor(sought);
    }
    return { sightings, requested: site.requested };
  } finally {
    await site.close();
    if (site.requested.size > 0) offered.push(...sought);
  }
}
