import type { Observations } from "../../engine/result.ts";
import type { Rule } from "../../engine/rule.ts";
import type { HttpClient } from "../../io/http/client.ts";
import { count } from "../../text/words.ts";
import { type Route, routeUrl } from "../registry_api.ts";
import { Connection } from "./connection.ts";
import { RegistryAssessment, replyInWords } from "./findings.ts";
import { checkReplyShape } from "./reply_shape.ts";
import { ITEM_RULES, registryReachable, ROUTE_RULES, routeName, searchReferral, searchScore } from "./route_rules.ts";

export const REGISTRY_RULES: Rule[] = [
  registryReachable,
  ...[ROUTE_RULES.search, ITEM_RULES.search, { searchScore, searchReferral }].flatMap(Object.values),
  ...[ROUTE_RULES.list, ITEM_RULES.list, ROUTE_RULES.explore].flatMap(Object.values),
];

const REQUESTS: Record<Route, object> = {
  search: { query: { text: "find a tool, agent or service" } },
  list: {},
  explore: { resultType: { facets: [{ field: "type" }] } },
};

export async function assessRegistry(
  base: URL,
  client: HttpClient,
  { ledBy }: { ledBy?: readonly string[] },
): Promise<Observations> {
  const assessment = new RegistryAssessment(routeUrl(base, "").href.replace(/\/$/, ""), REGISTRY_RULES);
  const connection = new Connection(base, client, ledBy);
  for (const route of Object.keys(REQUESTS) as Route[]) {
    const exchange = await connection.call(route, REQUESTS[route]);
    const evidence = { expected: "200", actual: replyInWords(exchange), exchanges: [exchange] };
    if (route === "search" && [0, 401, 403].includes(exchange.status)) {
      const fix = exchange.status === 0 ? undefined : 'pass credentials with --header "Authorization: Bearer <token>"';
      assessment.fail(registryReachable, {
        ...evidence,
        cause: exchange.status === 0 ? "unreachable" : "denied",
        message: `cannot search: ${evidence.actual}`,
        fix,
      });
      break;
    }
    assessment.ran(registryReachable);
    if (route !== "search" && [404, 501].includes(exchange.status)) {
      const rules = REGISTRY_RULES.filter(({ profile }) => profile.endsWith(route));
      assessment.notOffered(`${routeName(route)} answered ${exchange.status}`, ...rules);
    } else if (exchange.status === 200) {
      assessment.ran(ROUTE_RULES[route].accepts);
      checkReplyShape(route, exchange, assessment);
    } else {assessment.fail(ROUTE_RULES[route].accepts, {
        ...evidence,
        message: `${routeName(route)} refused a legal request`,
      });}
  }
  assessment.notOffered("the registry gave no referral", searchReferral);
  assessment.settle();
  assessment.extent = `in ${count(connection.requestsSent, "request")}`;
  return assessment.observations();
}
