import { BASE_CONTEXT } from "../../../model/json_ld.ts";
import { ROUTES, routeUrl, type SearchRequest } from "../../../model/registry_api.ts";
import type { Connection, Exchange } from "../../client/connection.ts";
import { faultExample, registryRule, SECTION } from "../../client/route_rules.ts";
import { together } from "../comparison.ts";
import { FILTER_RULES } from "../../client/request_rules.ts";
import { singleFilterKeys } from "../search/filter_single_keys.ts";
import { firstText } from "../first_search.ts";
import { richestSample } from "../known_entries.ts";
import type { Probe } from "../probe.ts";
import { sampleSearches } from "../sample_searches.ts";
import { type Attempt, judgeForms, resultsIn } from "./legal_forms.ts";

const searchRequestForms = registryRule("search")({
  id: "search-request-forms",
  severity: "error",
  requirement: "Search accepts every legal form of a request: empty optional members, an @context and a charset.",
  why: "Generated clients and HTTP libraries send these without being asked to.",
  spec: `${SECTION.search} and OpenAPI`,
  example: () => faultExample("refuse-empty-members"),
});

/** What a form adds to the plain request. It changes nothing of the meaning. */
interface Form {
  query?: object;
  request?: object;
  contentType?: string;
}

const EMPTY_FILTER = "an empty filter";
const STRING_CONTEXT = "an @context that is a string";

const FORMS: Record<string, Form> = {
  [EMPTY_FILTER]: { query: { filter: {} } },
  "an empty pageToken": { request: { pageToken: "" } },
  [STRING_CONTEXT]: { query: { "@context": BASE_CONTEXT } },
  "an @context that is an array": { query: { "@context": [BASE_CONTEXT, { ex: "https://example.com/ns#" }] } },
  "a charset in Content-Type": { contentType: "application/json; charset=utf-8" },
};

function send(connection: Connection, plain: SearchRequest, names: string[]): Promise<Exchange> {
  const forms = names.map((name) => FORMS[name]);
  const query = Object.assign({}, plain.query, ...forms.map(({ query }) => query));
  return connection.send({
    url: routeUrl(connection.base, ROUTES.search.path),
    method: "POST",
    headers: [["Content-Type", forms.find(({ contentType }) => contentType)?.contentType ?? "application/json"]],
    body: JSON.stringify(Object.assign({}, plain, ...forms.map(({ request }) => request), { query })),
  }, "search");
}

export const requestForms: Probe = {
  sends: "one search with an empty filter, an empty pageToken, each form of @context, and a charset",
  owed: "200, and results if the plain search has some",
  decides: [searchRequestForms],
  needs: [sampleSearches],
  after: [singleFilterKeys],
  async run({ client: { connection }, recorder, known, userTexts }) {
    const sample = richestSample(known);
    const plain = { query: { text: sample?.text ?? firstText(userTexts) }, federation: known.federation };
    const isAnswered = (exchange: Exchange): boolean => (resultsIn(exchange)?.length ?? -1) >= (sample ? 1 : 0);
    // A registry that takes no filter at all may turn down an empty one too.
    const mayRefuse = (form: string, { status }: Exchange): boolean =>
      form === EMPTY_FILTER && status === 400 && recorder.outcomeOf(FILTER_RULES.term) === "not-offered";
    const failing = async (forms: string[]): Promise<Attempt[]> =>
      (await together(forms.map(async (form) => ({ form, exchange: await send(connection, plain, [form]) }))))
        .filter(({ form, exchange }) => !isAnswered(exchange) && !mayRefuse(form, exchange));

    // Two requests hold every form between them. The forms are sent apart only to name the ones that fail.
    const groups = [[STRING_CONTEXT], Object.keys(FORMS).filter((form) => form !== STRING_CONTEXT)];
    const replies = await together(groups.map((group) => send(connection, plain, group)));
    // A form is to blame only if it fails twice, and the plain request still works afterwards.
    const suspects = await failing(groups.filter((_, at) => !isAnswered(replies[at])).flat());
    const failed = await failing(suspects.map(({ form }) => form));
    if (failed.length > 0 && !isAnswered(await connection.callPersistently("search", plain))) {
      return recorder.notVerified("the plain search stopped giving results", searchRequestForms);
    }
    judgeForms(recorder, searchRequestForms, failed, {
      expected: "200 and the results of the plain request",
      fix: "treat an empty member as absent, allow @context in the query, and ignore the parameters of Content-Type",
    });
  },
};
