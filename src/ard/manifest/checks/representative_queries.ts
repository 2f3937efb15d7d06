import { count } from "../../../text/phrases.ts";
import type { Complaint } from "../../../document/document.ts";
import { type EntryCheck, manifestRule } from "../entry_check.ts";
import { termsExample } from "../examples.ts";
import { misnamedMemberFor } from "../terms.ts";

const TERM = "representativeQueries";
const FEWEST = 2;
const MOST = 5;

const rule = manifestRule({
  id: "representative-queries",
  severity: "warning",
  requirement: `An entry has ${FEWEST} to ${MOST} distinct, non-blank representativeQueries.`,
  why: "Registries build their search index from them; an entry without them is hard to find.",
  spec: "ARD §4.2 and §D.2 (SHOULD)",
  example: () => termsExample({ [TERM]: ["tides"] }, { [TERM]: ["next high tide in Brest", "tidal range today"] }),
});

const ABSENT: Complaint = {
  path: [],
  message: `entry has no ${TERM}, so searches will rarely find it`,
  fix: `add "${TERM}" with ${FEWEST} to ${MOST} requests that this resource can serve`,
};

export const representativeQueries: EntryCheck = {
  rules: [rule],
  looksAt: "terms",
  start: (catalog) => ({
    visit(entry, index) {
      const queries = entry[TERM];
      if (Array.isArray(queries)) { for (const fault of faultsOf(queries)) catalog.report(index, rule, fault); }
      else if (queries === undefined && !misnamedMemberFor(TERM, entry)) catalog.report(index, rule, ABSENT);
      return true;
    },
  }),
};

function faultsOf(queries: unknown[]): Complaint[] {
  if (!queries.every((query): query is string => typeof query === "string")) return [];
  if (queries.length < FEWEST || queries.length > MOST) {
    const isShort = queries.length < FEWEST;
    return [{
      path: [TERM],
      message: `${TERM} holds ${count(queries.length, "query", "queries")}; ARD recommends ${FEWEST} to ${MOST}`,
      cause: isShort ? "too-few" : "too-many",
      fix: isShort ? `add requests until there are at least ${FEWEST}` : `keep the ${MOST} most typical`,
    }];
  }
  const faults: Complaint[] = [];
  const fix = "write another request that this resource can serve";
  const trimmed = queries.map((query) => query.trim());
  trimmed.forEach((query, position) => {
    const flaw = query === "" ? "a blank query" : trimmed.indexOf(query) < position ? "the same query twice" : "";
    if (flaw) faults.push({ path: [TERM, position], message: `${TERM} holds ${flaw}`, fix });
  });
  return faults;
}
