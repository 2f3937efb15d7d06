import type { Recorder } from "../../../engine/recorder.ts";
import type { Rule } from "../../../engine/rule.ts";
import type { Route } from "../../model/registry_api.ts";
import { ARD_SCHEMAS } from "../../model/schemas.ts";
import type { Exchange } from "./connection.ts";
import { replyInWords, reportEvidence } from "./evidence.ts";
import { faultExample, registryRule, routeName } from "./route_rules.ts";

function errorBodyRule(route: Route): Rule {
  return registryRule(route)({
    id: `${route}-error-body`,
    severity: "warning",
    requirement: `An error from ${routeName(route)} has a JSON body with errorCode and message.`,
    why: "Clients tell errors apart by the code, and show the message.",
    spec: "ARD Appendix B and OpenAPI",
    example: () => faultExample("plain-errors"),
  });
}

export const ERROR_BODY = {
  search: errorBodyRule("search"),
  list: errorBodyRule("list"),
  explore: errorBodyRule("explore"),
};

export function checkErrorBody(route: Route, exchange: Exchange, recorder: Recorder): void {
  recorder.ran(ERROR_BODY[route]);
  if (exchange.json !== undefined && ARD_SCHEMAS.explainer("error-response").faults(exchange.json).length === 0) return;
  reportEvidence(recorder, ERROR_BODY[route], {
    message: `an error from ${routeName(route)} lacks errorCode or message`,
    expected: '{"errorCode": "INVALID_ARGUMENT", "message": "…"}',
    actual: replyInWords(exchange),
    exchanges: [exchange],
  });
}
