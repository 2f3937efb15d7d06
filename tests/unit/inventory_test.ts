import assert from "node:assert/strict";
import { parse } from "csv-parse/sync";
import { judge } from "../../src/engine/verdict.ts";
import { csvReport } from "../../src/report/csv.ts";
import { observed } from "../support/engine.ts";
import { clientFor } from "../support/http.ts";
import { check, manifestOf } from "../support/manifest.ts";
import { property, soup } from "../support/property.ts";
import { newKey, sha256 } from "../support/trust.ts";

const csvOf = (entry, run) =>
  [...csvReport({ targets: [{ ...judge(observed()), entries: [entry] }], ...run })].join("");
const text = soup([..."=+-@\t\r\n ;,\"'＝＋－＠\u3000\u00a0", "1", "SUM(A1)"]);

property("any entry is one line of CSV, in which no cell starts a formula", [text, text], (displayName, type) => {
  const csv = csvOf({ displayName, type });
  assert.equal(csv.split(/\r\n|[\r\n\u2028\u2029]/).length, 3);
  const [heading, cells] = parse(csv, { bom: true });
  assert.equal(cells.length, heading.length);
  for (const cell of [...cells, ...csv.split(";").slice(1)]) assert.doesNotMatch(cell, /^[\s"]*[-=+@＝＋－＠]|^[\t\r]/);
});

Deno.test("a CSV cell gains an apostrophe only where a spreadsheet would change it", () => {
  const cellOf = (version) => parse(csvOf({ version }), { bom: true, columns: true })[0].version;
  for (const kept of ["1.2.3", "2", "v1.10", "1.0.0-rc.1", "潮, a-b"]) assert.equal(cellOf(kept), kept);
  for (const guarded of ["1.10", "1.0", "007", "1e5", "2026-11-05", "3/4", "TRUE", "false"]) {
    assert.equal(cellOf(guarded), `'${guarded}`);
  }
});

Deno.test("the CSV of an interrupted run says so", () => {
  assert.match(csvOf({}, { incomplete: { checked: 1, of: 3 } }), /interrupted after 1 of 3 targets/);
});

Deno.test("entries are gathered only on request", async () => {
  assert.equal((await check(manifestOf({}))).entries, undefined);
});

Deno.test("only a valid signature over the artifact that is served counts as verified", async () => {
  const [key, otherKey] = [await newKey(), await newKey()];
  const [did, type] = ["did:web:example.com", "application/agent-skills+md"];
  const skill = "---\nname: tides\ndescription: Reads a tide table.\n---\nLook up the port.\n";
  const document = {
    id: did,
    verificationMethod: [{ id: `${did}#1`, publicKeyJwk: key.jwk }],
    assertionMethod: ["#1"],
  };
  function transport({ url }) {
    const body = new TextEncoder().encode(url.pathname.endsWith("did.json") ? JSON.stringify(document) : skill);
    return Promise.resolve({ status: 200, headers: new Headers(), body });
  }
  async function signed(name, signer, content) {
    const identifier = `urn:air:example.com:tools:${name}`;
    const trust = { identity: did, subject: { identifier, type, digest: sha256(content) } };
    const signature = await signer.sign({ alg: "ES256", kid: `${did}#1` }, trust);
    return { identifier, type, url: "https://example.com/tides/SKILL.md", trustManifest: { ...trust, signature } };
  }
  const manifest = manifestOf(
    await signed("a", key, skill),
    await signed("b", otherKey, skill),
    await signed("c", key, "old"),
  );
  const { entries } = await check(manifest, {
    client: clientFor(undefined, { transport }),
    mayFollow: true,
    listsEntries: true,
  });
  assert.deepEqual(entries.map(({ verified }) => verified), ["signature", "artifact", "entry"]);
});
