import { described, type Rule, rulesOf } from "../../../engine/rule.ts";

const clientRule = rulesOf("ard/client");

export const searchesRule = clientRule({
  id: "client-results",
  severity: "error",
  core: true,
  precondition: true,
  requirement: "The client calls the registry and prints the identifier of an ordinary result.",
  why: "Only its requests and what it prints show how a client reads a registry.",
  spec: "ARD §5.3.2",
  example: described("The command ends without a request.", "The command searches and prints each identifier."),
});

export const requiredRule = clientRule({
  id: "client-request-required",
  severity: "error",
  core: true,
  requirement: "Search posts JSON with query.text, and explore posts resultType.facets, each with a field.",
  why: "No registry can answer a request that lacks them.",
  spec: "ARD §5.3.2 and §5.3.3",
  example: described('The client posts {"query": "tides"}.', 'The client posts {"query": {"text": "tides"}}.'),
});

export const formRule = clientRule({
  id: "client-request-form",
  severity: "warning",
  requirement: "A request is labelled as JSON, and holds only the members and values that ARD defines.",
  why: "A registry may refuse any other member, or ignore it and answer a different question.",
  spec: "ARD §5.3.2 and its OpenAPI file",
  example: described("The client sends page_size, or filter beside query.", "It sends pageSize and query.filter."),
});

export const basePathRule = clientRule({
  id: "client-base-path",
  severity: "warning",
  requirement: "The client adds the route to the whole of the registry's URL.",
  why: "Many registries are served under a path, and answer 404 anywhere else.",
  spec: "ARD §5.3",
  example: described(
    "Given https://example.com/ard/v1, the client posts to /search.",
    "It posts to /ard/v1/search.",
  ),
});

export const pageTokenRule = clientRule({
  id: "client-page-token",
  severity: "warning",
  requirement: "A client that asks for the next page returns the token unchanged, as pageToken.",
  why: "A registry refuses a changed token, and answers a misplaced one with the first page again.",
  spec: "ARD §5.3.2 and §5.3.4",
  example: described('Given the token "a+b=", the client returns "a%2Bb%3D" in its JSON.', 'It returns "a+b=".'),
});

export const referralRule = clientRule({
  id: "client-referral-url",
  severity: "error",
  requirement: "A client that follows a referral searches at its url, and does not add /search.",
  why: "The url is already the endpoint. A later edit of v0.91 says so, so only --spec 2026-11 makes this an error.",
  spec: "ARD §5.3",
  example: described(
    "Referred to https://example.com/search, the client posts to /search/search.",
    "It posts to /search.",
  ),
});

export const bareResultRule = clientRule({
  id: "client-bare-result",
  severity: "warning",
  requirement: "The client accepts a result that has only an identifier.",
  why: "A registry may leave out every other term. Only ARD's OpenAPI file also asks for score and source.",
  spec: "ARD §5.3.2",
  example: described("The client stops at a result without displayName.", "It prints that result's identifier."),
});

export const CLIENT_RULES: readonly Rule[] = [
  searchesRule,
  requiredRule,
  formRule,
  basePathRule,
  pageTokenRule,
  referralRule,
  bareResultRule,
];
