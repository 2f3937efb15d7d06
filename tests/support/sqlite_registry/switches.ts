/** What an author may get wrong. */
export const BUGS = {
  "text-ignored": "Every entry matches every text.",
  "ranking-reversed": "bm25() is sorted descending, though its best value is the lowest.",
  "text-shuffled": "Every entry matches every text, in a new order each time.",
  "unranked": "Matches come in the order of their rows.",
  "tail-not-indexed": "The later half of the listing is missing from the full-text index.",
  "first-query-only": "Only the first of an entry's representativeQueries is indexed.",
  "half-indexed": "Every second entry is missing from the full-text index.",
  "queries-not-indexed": "representativeQueries are stored and not indexed.",
  "names-not-indexed": "displayName is stored and not indexed.",
  "raw-match": "The text goes to MATCH unquoted, so punctuation is a syntax error.",
  "non-ascii-crash": "The text is put through btoa() for a cache key.",
  "empty-filter-crash": "An empty filter object makes an empty SQL clause.",
  "context-refused": "The query's @context is refused as an unknown member.",
  "page-size-required": "A search without pageSize binds no LIMIT.",
  "raw-score": "The score is bm25()'s own fraction.",
  "paging-only-unfederated": "Merging in auto mode drops the token.",
  "page-two-forgets-filter": "A token holds the text and the offset, but not the filter.",
  "page-two-forgets-text": "A token holds the offset alone, so later pages are those of the whole registry.",
  "later-pages-drop-one": "The row that was read to see whether more remain is skipped.",
  "pages-overlap": "The next page starts at the last row of this one.",
  "cursor-stuck": "The token is never read, so the first page comes again.",
  "token-refused": "Tokens are stored in one process and looked up in another, so each is refused.",
  "filter-ignored": "The filter is accepted and not applied.",
  "filter-first-value": "Only the first value of a key is bound.",
  "filter-keys-or": "Keys are joined with OR.",
  "filter-string-spread": "A bare string is spread into its characters.",
  "publisher-prefix": "publisher is matched with a LIKE that lacks the closing colon.",
  "junk-token-crash": "A token that cannot be decoded gives a 500.",
  "framework-errors": "Errors have the web framework's own body.",
  "explore-needs-query": "Explore answers 400 without a query.",
  "explore-wrong-shape": "A facet is a bare array of buckets.",
  "explore-labels": "Type buckets hold labels for people.",
  "explore-ignores-filter": "Explore counts without the filter.",
  "explore-counts-one-page": "Explore counts the first ten matches only.",
  "explore-ignores-limit": "Explore gives every bucket.",
  "list-token-unread": "The list gives nextPageToken, and reads no token.",
  "list-next-page-token": "The list calls its token nextPageToken, and reads pageToken.",
  "list-own-token-name": "The list gives nextPageToken, and reads it under that name alone.",
  "list-drops-one": "Each later page of the list skips a row.",
  "list-total-is-page": "total counts the page.",
  "list-order-ignored": "orderBy is accepted and not applied.",
  "list-filter-ignored": "The list's filter is accepted and not applied.",
};

/** What the specification allows. */
export const DESIGNS = {
  "top-k": "The 25 nearest entries by a vector of letter trigrams, related or not, are filtered afterwards.",
  "relative-cutoff": "Results under 60% of the best score after filtering are dropped.",
  "collapse-publisher": "Search gives each publisher's best entry only.",
  "lean-results": "A result has identifier, score and source only.",
  "capped-total": "total stops counting at 100.",
  "server-cursor": "The server keeps the position, and a walk keeps one token.",
  "short-lived-cursor": "A cursor dies after three other requests.",
  "one-cursor": "Each new cursor ends the one before it.",
  "single-use-cursor": "A cursor dies when it is used.",
  "cursor-gone": "A cursor that has died is answered with 410.",
  "all-words": "An entry must hold every word of the text.",
  "no-list": "GET /agents answers 404.",
  "no-explore": "POST /explore answers 501.",
};

/** Gives `on(name)`. A misspelt name throws, so that no test runs on a registry that it did not mean. */
export function switchboard(names) {
  const known = (name) => {
    if (!(name in BUGS || name in DESIGNS)) throw new Error(`no such switch: ${name}`);
    return name;
  };
  const chosen = new Set(names.map(known));
  return (name) => chosen.has(known(name));
}
