import { gzipSync, zipSync } from "fflate";
import { Buffer } from "node:buffer";
import { cpSync, readFileSync } from "node:fs";
import { packTar } from "modern-tar";
import { basename, dirname, join, relative } from "node:path";
import { digestOf } from "../../src/io/digest.ts";
import { filesBelow } from "../../src/io/files.ts";
import { after, ask, catches, editing, spares } from "../support/adapters.ts";
import { findProgram, runProgram } from "../support/cli.ts";

const json = (value) => Buffer.from(JSON.stringify(value));
const read = (path) => JSON.parse(Deno.readTextFileSync(path));

const dropping = (folder) => ({
  build: (request) => {
    Deno.removeSync(join(dirname(request.agentfile), folder), { recursive: true });
    return ask(request);
  },
});
catches("oci-roundtrip", "drops src/", dropping("src"), /does not hold src\//);
catches("oci-roundtrip", "drops tools/", dropping("tools"), /does not hold tools\//);
catches("oci-roundtrip", "alters the Agentfile", { build: editing(/^# \w+\n/m) }, /another Agentfile/);
catches("oci-roundtrip", "only pretends to pull", { pull: () => ({ status: "ok" }) }, /without asking the registry/);
catches("oci-roundtrip", "reports a wrong digest", {
  push: after(() => ({ digest: `sha256:${"0".repeat(64)}` })),
}, /push reports another digest/);

function caching() {
  const cache = new Map();
  return {
    push: after(({ digest }, request) => {
      cache.set(digest, `${request.package}.cached`);
      cpSync(request.package, cache.get(digest), { recursive: true });
    }),
    pull: (request) => {
      const cached = cache.get(request.reference.split("@")[1]);
      if (!cached) return ask(request);
      cpSync(cached, request.output, { recursive: true });
      return { status: "ok" };
    },
  };
}
spares("oci-roundtrip", "pulls from its cache", caching());

/** A packager of its own, whose client asks for a mount first, cancels it, and then uploads in two steps. */
function packager(
  { layer = json, encoding = "utf8", isArtifact = false, hasIndex = false, reportsIndex = false, uploads = true },
) {
  const agentfiles = new Map();
  const describe = async (bytes) => ({ digest: await digestOf(bytes), size: bytes.length });
  const base = (reference) => reference.replace(/^([^/]+)\/(\w+).*/, "http://$1/v2/$2");
  const send = async (url, method, status, body) => {
    const response = await fetch(url, { method, body });
    const bytes = Buffer.from(await response.arrayBuffer());
    if (response.status !== status) throw new Error(`${method} ${url} gave ${response.status}`);
    return { bytes, location: new URL(response.headers.get("location") ?? "", url) };
  };
  const save = async (output, blob) => {
    Deno.writeFileSync(output, json({ blob: blob.toString("base64") }));
    return { status: "ok", ...await describe(blob) };
  };
  const open = async (path) => {
    const blob = Buffer.from(read(path).blob, "base64");
    const descriptor = await describe(blob);
    const manifest = json(isArtifact ? { blobs: [descriptor] } : { config: descriptor, layers: [descriptor] });
    return { blob, descriptor, manifest, digest: await digestOf(manifest) };
  };
  return {
    build: async ({ agentfile, output }) => {
      const files = [...filesBelow(dirname(agentfile), [])]
        .map(({ path }) => [relative(dirname(agentfile), path), readFileSync(path, encoding)]);
      const { digest } = await save(output, Buffer.from(await layer(Object.fromEntries(files), dirname(agentfile))));
      agentfiles.set(digest, Deno.readTextFileSync(agentfile));
      return { status: "ok" };
    },
    push: async ({ package: path, reference }) => {
      const { blob, descriptor, manifest, digest } = await open(path);
      const url = base(reference);
      await send(
        (await send(`${url}/blobs/uploads/?mount=${descriptor.digest}&from=a`, "POST", 202)).location,
        "DELETE",
        204,
      );
      const { location } = await send(`${url}/blobs/uploads/`, "POST", 202);
      await send(location, "PATCH", 202, blob);
      await send(location, "GET", 204);
      if (uploads) await send(`${location}?digest=${encodeURIComponent(descriptor.digest)}`, "PUT", 201);
      await send(`${url}/manifests/${digest}`, "PUT", 201, manifest);
      const tagged = hasIndex ? json({ manifests: [await describe(manifest)] }) : manifest;
      await send(`${url}/manifests/1`, "PUT", 201, tagged);
      return { status: "ok", digest: reportsIndex ? await digestOf(tagged) : digest };
    },
    pull: async ({ reference, output }) => {
      const get = async (path) => (await send(`${base(reference)}/${path}`, "GET", 200)).bytes;
      let manifest = JSON.parse(await get(`manifests/${reference.split("@")[1]}`));
      if (manifest.manifests) manifest = JSON.parse(await get(`manifests/${manifest.manifests[0].digest}`));
      return save(output, await get(`blobs/${(manifest.blobs ?? manifest.layers)[0].digest}`));
    },
    inspect: async ({ package: path }) => {
      const { descriptor, digest } = await open(path);
      return { status: "ok", digest, agentfile: agentfiles.get(descriptor.digest) };
    },
  };
}

const eachFile = (files, change) => Object.fromEntries(Object.entries(files).map(([k, text]) => [k, change(text)]));
spares("oci-roundtrip", "tags an index and reports its digest", packager({ hasIndex: true, reportsIndex: true }));
spares("oci-roundtrip", "tags an index and reports the manifest's digest", packager({ hasIndex: true }));
spares("oci-roundtrip", "pushes an artifact manifest", packager({ isArtifact: true }));
spares(
  "oci-roundtrip",
  "keeps files in base64 under gzip",
  packager({ layer: (files) => gzipSync(json(eachFile(files, btoa))) }),
);
spares(
  "oci-roundtrip",
  "uses an archive that the suite cannot open",
  packager({ layer: (files) => zipSync(eachFile(files, (text) => Buffer.from(text))) }),
  "not-verified",
);
catches(
  "oci-roundtrip",
  "tags an index without its blobs",
  packager({ hasIndex: true, uploads: false }),
  /was not pushed/,
);
catches(
  "oci-roundtrip",
  "tags an index of the Agentfile alone",
  packager({ hasIndex: true, layer: ({ Agentfile }) => json({ Agentfile }) }),
  /does not hold src\//,
);

/** The reference, on sources in which each matching file was changed. */
const changing = (pattern, change) => ({
  build: (request) => {
    for (const { path } of [...filesBelow(dirname(request.agentfile), [])]) if (pattern.test(path)) change(path);
    return ask(request);
  },
});
const rewriting = (change) => (path) => Deno.writeTextFileSync(path, change(readFileSync(path, "utf8")));
const renaming = (change) => (path) => Deno.renameSync(path, join(dirname(path), change(basename(path))));
for (
  const [fault, pattern, change, reason] of [
    ["drops the policy file", /cedar$/, Deno.removeSync, /does not hold policy/],
    ["drops a skill's references", /references/, Deno.removeSync, /does not hold skills/],
    ["drops tool metadata", /help$/, Deno.removeSync, /does not hold tools/],
    ["expands tabs in functions", /functions/, rewriting((text) => text.replace("\t", "  ")), /changed functions/],
    ["reformats JSON", /json$/, rewriting((text) => JSON.stringify(JSON.parse(text))), /changed tools/],
    ["reads binary files as text", /dat$/, rewriting((text) => text), /changed src.*dat/],
    ["converts line ends", /txt$/, rewriting((text) => text.replaceAll("\r", "")), /changed src.*txt/],
    ["adds a last line end", /txt$/, rewriting((text) => text.replace(/\n?$/, "\n")), /changed src.*txt/],
    ["drops empty files", /src.*py$/, Deno.removeSync, /does not hold src.*py/],
    ["cuts long names short", /txt$/, renaming((name) => name.slice(0, 100)), /the name/],
    ["replaces spaces in names", / /, renaming((name) => name.replace(" ", "_")), /the name/],
    ["keeps only ASCII in names", /ß/, renaming((name) => name.slice(2)), /the name/],
  ]
) catches("oci-files-unchanged", fault, changing(pattern, change), reason);

const refusingSkills = (build) => ({
  build: (request) => /^SKILL/m.test(Deno.readTextFileSync(request.agentfile)) ? { status: "refused" } : build(request),
});
spares("oci-files-unchanged", "refuses SKILL", refusingSkills(ask));
catches(
  "oci-files-unchanged",
  "refuses SKILL and drops empty files",
  refusingSkills(changing(/src.*py$/, Deno.removeSync).build),
);
spares("oci-files-unchanged", "builds nothing", { build: () => ({ status: "refused" }) }, "not-verified");

const bytewise = (layer) => packager({ encoding: "latin1", layer });
const bytesOf = (text) => Buffer.from(text, "latin1");
const tarOf = (files) =>
  packTar(
    Object.entries(files).map(([name, text]) => ({
      header: { name: `app/${name}`, size: text.length },
      body: bytesOf(text),
    })),
  );
const without = (files, pattern) => Object.fromEntries(Object.entries(files).filter(([path]) => !pattern.test(path)));
spares("oci-files-unchanged", "keeps one byte a character in JSON", bytewise(json));
spares("oci-files-unchanged", "keeps files in base64", bytewise((files) => json(eachFile(files, btoa))));
spares(
  "oci-files-unchanged",
  "keeps files in hex",
  bytewise((files) => json(eachFile(files, (text) => bytesOf(text).toString("hex")))),
);
spares("oci-files-unchanged", "keeps one plain tar with a prefix", bytewise(tarOf));
for (const format of findProgram("tar") ? ["gnu", "pax"] : []) {
  const layer = (_, cwd) =>
    new Deno.Command("tar", { args: ["czf", "-", `--format=${format}`, "."], cwd }).outputSync().stdout;
  spares("oci-files-unchanged", `packs its folder with tar --format=${format}`, packager({ layer }));
}
spares(
  "oci-files-unchanged",
  "keeps a zip archive",
  bytewise((files) => zipSync(eachFile(files, bytesOf))),
  "not-verified",
);
catches("oci-files-unchanged", "keeps binary files as JSON text", packager({}), /does not hold src.*dat/);
catches("oci-files-unchanged", "drops the lockfile", bytewise((files) => tarOf(without(files, /lock$/))), /a lockfile/);
catches(
  "oci-files-unchanged",
  "lists an empty file that it drops",
  bytewise((files) =>
    tarOf({ ...without(files, /src.*py$/), list: btoa(json(Object.keys(files)).toString("latin1")) })
  ),
  /does not hold src.*py/,
);

/** Wraps the layout's manifest in an index, and lets skopeo push both. */
async function pushIndexWithSkopeo({ package: path, reference }) {
  const mediaType = "application/vnd.oci.image.index.v1+json";
  const index = json({ schemaVersion: 2, mediaType, manifests: read(join(path, "index.json")).manifests });
  const digest = await digestOf(index);
  Deno.writeFileSync(join(path, "blobs", ...digest.split(":")), index);
  const manifests = [{ mediaType, digest, size: index.length }];
  Deno.writeFileSync(join(path, "index.json"), json({ schemaVersion: 2, manifests }));
  const flags = ["--all", "--preserve-digests", "--insecure-policy", "--dest-tls-verify=false"];
  const { code, stderr } = await runProgram(["skopeo", "copy", ...flags, `oci:${path}`, `docker://${reference}`]);
  return code === 0 ? { status: "ok", digest } : { status: "refused", message: stderr };
}
if (findProgram("skopeo")) spares("oci-roundtrip", "pushes an index with skopeo", { push: pushIndexWithSkopeo });
