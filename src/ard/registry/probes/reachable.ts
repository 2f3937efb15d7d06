import { statusInWords } from "../../../io/http/status.ts";
import { Unverifiable } from "../client/connection.ts";
import { replyInWords, reportEvidence } from "../client/evidence.ts";
import { registryReachable } from "../client/route_rules.ts";
import { type Probe, RegistryClosed } from "./probe.ts";

export const FIRST_TEXT = "agent";

export const reachable: Probe = {
  sends: "one search before all else, so that a registry which is down or closed to us gets no more",
  owed: "a reply other than 401 or 403",
  decides: [registryReachable],
  needs: [],
  async run({ client, recorder }) {
    try {
      const exchange = await client.connection.call("search", { query: { text: FIRST_TEXT } });
      const { status, text } = exchange;
      recorder.ran(registryReachable);
      if (![0, 401, 403].includes(status)) return;
      const problem = status === 0 ? { message: `the registry is unreachable: ${text}`, cause: "unreachable" } : {
        message: `search answered ${statusInWords(status)}`,
        fix: 'pass credentials that it accepts with --header "Authorization: Bearer <token>"',
      };
      reportEvidence(recorder, registryReachable, {
        ...problem,
        expected: "200",
        actual: replyInWords(exchange),
        exchanges: [exchange],
      });
    } catch (error) {
      if (!(error instanceof Unverifiable)) throw error;
      recorder.report(registryReachable, { message: `the registry was not checked: ${error.message}` });
    }
    throw new RegistryClosed();
  },
};
