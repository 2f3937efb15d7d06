import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import canonicalize from "canonicalize";
import { Fetcher } from "../../src/artifacts/fetcher.ts";
import { Inspection } from "../../src/artifacts/inspection.ts";
import { checkEntryTrust, checkRootTrust } from "../../src/artifacts/trust/check_trust.ts";
import { readJson } from "../../src/document/json/read_json.ts";
import { Recorder } from "../../src/engine/recorder.ts";
import { clientFor } from "./http.ts";

export const sha256 = (text) => `sha256:${createHash("sha256").update(text).digest("hex")}`;
const base64url = (content) => Buffer.from(content).toString("base64url");

/** Signs with Web Crypto alone, so that the library under test does not check its own work. */
export async function newKey(algorithm = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" }) {
  const { publicKey, privateKey } = await crypto.subtle.generateKey(algorithm, true, ["sign", "verify"]);
  return {
    jwk: await crypto.subtle.exportKey("jwk", publicKey),
    async sign(header, value) {
      const encoded = base64url(JSON.stringify(header));
      const input = new TextEncoder().encode(`${encoded}.${base64url(canonicalize(value))}`);
      return `${encoded}..${base64url(await crypto.subtle.sign(algorithm, privateKey, input))}`;
    },
  };
}

/** `files` maps each URL to a text, a JSON value or a status. No request leaves the process. */
export async function checkCatalog(catalog, files = {}, { mayFollow = true, now = "2027-01-01T00:00:00Z" } = {}) {
  const encode = (content) => new TextEncoder().encode(typeof content === "string" ? content : JSON.stringify(content));
  const requests = [];
  function transport({ url }) {
    requests.push(url.href);
    const file = files[url.href] ?? 404;
    const status = typeof file === "number" ? file : 200;
    return Promise.resolve({ status, headers: new Headers(), body: encode(file) });
  }
  const source = { name: "ard.json", bytes: encode(catalog) };
  const { document, result: root, repeated } = await readJson(source, (value) => value);
  const recorder = new Recorder("ard.json", []);
  const fetcher = new Fetcher({ client: clientFor(undefined, { transport }), mayFollow });
  const inspection = new Inspection(recorder, { fetcher, now: new Date(now) }, { document, address: "ard.json" });
  const repeatsBelow = (...start) => (rest) =>
    repeated.some(({ path }) => [...start, ...rest].every((step, index) => path[index] === step));
  await checkRootTrust(root, { hasRepeatedKeys: repeatsBelow() }, inspection);
  for (const [index, entry] of (root.entries ?? []).entries()) {
    await checkEntryTrust(entry, {
      publisher: entry.identifier?.split(":")[2],
      artifact: entry.url && await inspection.fetch(entry.url),
      hasRepeatedKeys: repeatsBelow("entries", index),
    }, inspection.at("entries", index));
  }
  const { findings, checks } = recorder.observations();
  return {
    requests,
    findings,
    faults: findings.filter(({ severity }) => severity !== "note").map(({ severity, rule }) =>
      `${severity} ${rule.id}`
    ),
    notes: findings.filter(({ severity }) => severity === "note").map(({ message }) => message),
    outcome: (id) => checks.find(({ rule }) => rule.id === id)?.outcome,
  };
}
