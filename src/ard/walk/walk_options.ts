import type { FetcherSettings } from "../../artifacts/fetcher.ts";
import type { ArtifactSource } from "../../artifacts/format.ts";
import type { Rule } from "../../engine/rule.ts";
import type { HttpClient } from "../../io/http/client.ts";
import type { Revision } from "../model/revision.ts";

export interface WalkOptions extends Pick<FetcherSettings, "onRequest"> {
  revision?: Revision;
  /** Without one, nothing beyond the target is contacted. */
  client?: HttpClient;
  /** Whether what entries point to is fetched, and its errors fail the run. */
  mayFollow?: boolean;
  /** Whether errors in what needs no network, such as inline data and the files of a site folder, fail the run too. */
  judgesAtHand?: boolean;
  /** Whether well-known cards and skill indexes are checked too. By default, only the index of a followed folder is. */
  checksWellKnown?: boolean;
  /** Whether the endpoints that cards name get a handshake. */
  isLive?: boolean;
  now?: Date;
  /** The only rules that are wanted. Nothing is fetched that none of them needs. */
  only?: ReadonlySet<Rule>;
  /** Whether a report shows the entries. */
  listsEntries?: boolean;
  /** The built site that holds the manifest. */
  siteFolder?: string;
  /** The address of that site. */
  baseUrl?: URL;
  /** Hears of each artifact that an entry leads to, and gives it as it is to be checked. */
  onArtifact?(source: ArtifactSource): ArtifactSource;
}
