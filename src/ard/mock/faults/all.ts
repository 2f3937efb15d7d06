import { BROWSE_FAULTS } from "./browse.ts";
import type { MockFault } from "./fault.ts";
import { pagedFaults } from "./paged.ts";
import { PROTOCOL_FAULTS } from "./protocol.ts";
import { CONTINUATION_FAULTS } from "./continuation.ts";
import { RELEVANCE_FAULTS } from "./relevance.ts";
import { PUBLISHER_FAULTS } from "./publisher.ts";
import { SEARCH_FAULTS } from "./search.ts";
import { TRANSPORT_FAULTS } from "./transport.ts";

/** The faults in what the three routes of the API answer. */
export const FAULTS: ReadonlyMap<string, MockFault> = new Map(
  [
    ...SEARCH_FAULTS,
    ...pagedFaults("search"),
    ...pagedFaults("list"),
    ...BROWSE_FAULTS,
    ...RELEVANCE_FAULTS,
    ...CONTINUATION_FAULTS,
    ...PROTOCOL_FAULTS,
  ]
    .map((fault) => [fault.name, fault]),
);

/** Everything that `--fault` takes, under the headings of docs/registries.md. */
export const FAULT_GROUPS: Record<string, readonly MockFault[]> = {
  "Registry faults": [...FAULTS.values()],
  "Publisher faults": PUBLISHER_FAULTS,
  "Transport faults": TRANSPORT_FAULTS,
};

export const ALL_FAULTS: ReadonlyMap<string, MockFault> = new Map(
  Object.values(FAULT_GROUPS).flat().map((fault) => [fault.name, fault]),
);
