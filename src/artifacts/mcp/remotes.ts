import { isObject, type JsonObject, member } from "../../document/json/value.ts";
import { isHttp, parseUrl } from "../../io/http/url.ts";
import { listed, quote } from "../../text/phrases.ts";
import type { Inspection } from "../inspection.ts";
import { type Endpoint, olderEndpointsOf, variablesIn } from "./endpoints.ts";
import { mcpRemotes } from "./rules.ts";
import { listAt, textAt } from "./shape.ts";

// The schema reports an address of any other form.
const REMOTE_ADDRESS = /^(?:https?:\/\/\S|\{[A-Za-z_]\w*\})\S*$/;

/** The "remotes" member that leads to an older card's endpoint, or an example if that is not a whole address. */
export function remotesFor(endpoint: Endpoint | undefined): string {
  const url = endpoint?.address.startsWith("https://") ? quote(endpoint.address) : '"https://…"';
  return `"remotes": [{ "type": "${endpoint?.isSse ? "sse" : "streamable-http"}", "url": ${url} }]`;
}

export function checkRemotes(card: JsonObject, inspection: Inspection): void {
  const { remotes } = card;
  if (remotes === undefined || (Array.isArray(remotes) && remotes.length === 0)) {
    const [older] = olderEndpointsOf(card);
    const cause = "the card names no remote, so a client cannot connect from it";
    inspection.report({
      rule: mcpRemotes,
      path: remotes ? ["remotes"] : [],
      cause,
      message: older ? `${cause}: clients do not read the address in "${older.path[0]}"` : cause,
      fix: `write ${remotesFor(older)} with the address of the server`,
    });
  }
  listAt(card, "remotes").forEach((remote, index) => {
    const url = textAt(remote, "url") ?? "";
    if (REMOTE_ADDRESS.test(url)) {
      checkAddress(url, remote, inspection.at("remotes", index, "url"), { isDescribed: true });
    }
  });
}

/** No schema describes these addresses. SEP-1649 lets one be a path on the card's own site. */
export function checkOlderEndpoints(card: JsonObject, endpoints: Endpoint[], inspection: Inspection): void {
  if (endpoints.length > 0) inspection.ran(mcpRemotes);
  for (const { address, path } of endpoints) {
    const isOwnPath = path[0] !== "remotes" && /^\.{0,2}\/\S*$/.test(address);
    checkAddress(address, path.slice(0, -1).reduce(member, card), inspection.at(...path), { isOwnPath });
  }
}

/** `holder` is the object that has the address, and declares its variables. */
function checkAddress(
  address: string,
  holder: unknown,
  inspection: Inspection,
  { isOwnPath = false, isDescribed = false },
): void {
  const report = (cause: string, message: string, fix: string): void =>
    inspection.report({ rule: mcpRemotes, cause, message, fix });
  const variables = variablesIn(address);
  if (!isOwnPath && !isWhole(address)) {
    const message = `the remote ${quote(address)} is not an HTTP or HTTPS URL`;
    report("not a URL", message, "write the whole address of the endpoint, starting with https://");
  } else if (/^http:/i.test(address)) {
    report("plain HTTP", `the remote ${quote(address)} uses plain HTTP`, "serve it over HTTPS, and write https://");
  }
  const declared = member(holder, "variables");
  // The schema reports variables of another type.
  if (isDescribed && declared !== undefined && !isObject(declared)) return;
  const undeclared = variables.filter((name) => member(declared, name) === undefined);
  if (undeclared.length === 0) return;
  const message = `the remote's address uses ${listed(undeclared.map(quote))}, which its "variables" do not declare`;
  report("undeclared variable", message, `add "variables": { ${quote(undeclared[0])}: { "description": "…" } }`);
}

function isWhole(address: string): boolean {
  if (variablesIn(address).length > 0) return REMOTE_ADDRESS.test(address);
  const url = parseUrl(address);
  return url !== undefined && isHttp(url) && !/\s/.test(address);
}
