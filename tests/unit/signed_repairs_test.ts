import assert from "node:assert/strict";
import { repair } from "../../src/ard/walk/fix.ts";
import { utf8 } from "../../src/io/streams.ts";
import { entry, manifestOf } from "../support/manifest.ts";

const OLD = "urn:ai:example.com:tides";
const NEW = "urn:air:example.com:tides";
const faulty = { identifier: OLD };
const overEntry = { trustManifest: { identity: "did:web:example.com", signature: "e30..c2ln" } };
const inList = (subject) => ({ trustManifests: [{ subject, signature: { jws: "e30..c2ln" } }] });
const nesting = (data, more) => manifestOf({ type: "application/ai-catalog+json", url: undefined, data, ...more });

async function fixed(manifest) {
  const { bytes, observations } = await repair("ard.json", utf8(JSON.stringify(manifest)), { includesSuggested: true });
  const left = observations.findings.filter(({ fix }) => /--fix leaves this, since a signature/.test(fix));
  return { text: new TextDecoder().decode(bytes), left: left.map(({ pointer }) => pointer) };
}

for (
  const [name, manifest] of Object.entries({
    "a root signature": { ...manifestOf(faulty), signature: {} },
    "additional signatures at the root": { ...manifestOf(faulty), additionalSignatures: [{}] },
    "a signature over the whole entry": manifestOf({ tags: "sea", ...overEntry }),
    "a signed subject": manifestOf({ ...faulty, ...inList(faulty) }),
    "the signature of an inline catalog": nesting({ ...manifestOf(faulty), signature: {} }),
    "a signature inside an inline catalog": nesting(manifestOf({ ...faulty, ...overEntry })),
    "a signature over an entry with an inline catalog": nesting(manifestOf(faulty), overEntry),
    "the digest of an inline catalog": nesting(manifestOf(faulty), inList({ digest: "sha256:00" })),
  })
) {
  Deno.test(`--fix leaves what ${name} covers, and says so`, async () => {
    const { text, left } = await fixed(manifest);
    assert.deepEqual([text, left.length], [JSON.stringify(manifest), 1]);
  });
}

Deno.test("--fix repairs what no signature covers", async () => {
  const manifestWith = (identifier, tags) => ({
    host: { displayName: "Harbour", ...overEntry },
    entries: [
      entry({ identifier }),
      entry({ identifier: `${NEW}2`, tags, metadata: { see: identifier }, ...inList({ see: OLD }) }),
    ],
  });
  assert.deepEqual(await fixed(manifestWith(OLD, "sea")), {
    text: JSON.stringify(manifestWith(NEW, ["sea"])),
    left: [],
  });
});
