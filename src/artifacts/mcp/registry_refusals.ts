import serverCard from "../../../schemas/mcp-server-card.schema.json" with { type: "json" };
import type { Complaint } from "../../document/document.ts";
import { nameOfPath } from "../../document/json/schema_fault.ts";
import { isObject, type JsonObject, member, type Path } from "../../document/json/value.ts";
import { parseUrl } from "../../io/http/url.ts";
import { listed, quote } from "../../text/phrases.ts";
import { variablesIn } from "./endpoints.ts";
import { listAt, textAt } from "./shape.ts";

const VERSION_RANGE = new RegExp(serverCard.$defs.version.not.pattern);
const PUBLISHER_DATA = "io.modelcontextprotocol.registry/publisher-provided";
const MOST_PUBLISHER_BYTES = 4096;
const REPOSITORY_HOSTS = new Map([["github", "github.com"], ["gitlab", "gitlab.com"]]);
const ARGUMENT_LISTS = ["runtimeArguments", "packageArguments"];
const RELEASE_FILES = [
  /^https:\/\/(www\.)?github\.com\/[^/]+\/[^/]+\/releases\/download\/[^/]+\/[^/]+$/i,
  /^https:\/\/(www\.)?gitlab\.com\/.+\/-\/(releases\/[^/]+\/downloads\/[^/]+|package_files\/\d+\/download)$/i,
];

/** What each kind of package must have, and must leave out. */
const BY_VERSION = { needs: ["version"], lacks: ["fileSha256"] };
const PACKAGE_KINDS = new Map([
  ["npm", BY_VERSION],
  ["pypi", BY_VERSION],
  ["nuget", BY_VERSION],
  ["cargo", BY_VERSION],
  ["oci", { needs: [], lacks: ["registryBaseUrl", "version", "fileSha256"] }],
  ["mcpb", { needs: ["fileSha256"], lacks: ["registryBaseUrl"] }],
]);

type Refusals = Generator<Complaint>;

/** What the MCP registry refuses beyond its schema, as far as the file alone tells. */
export function* registryRefusals(server: JsonObject): Refusals {
  const name = textAt(server, "name");
  if (name?.split("/").some((part) => !/^[a-z0-9].*[a-z0-9]$/i.test(part))) {
    const fix = "give each side of the slash at least two characters, and start and end it with a letter or a digit";
    yield refusal(["name"], `is ${quote(name)}`, fix);
  }
  yield* checkVersion(server, []);
  if (textAt(server, "title")?.trim() === "") yield refusal(["title"], "is blank", "write a title, or remove it");
  yield* checkHttps(server.websiteUrl, ["websiteUrl"]);
  if (/^https:.*'/i.test(textAt(server, "websiteUrl") ?? "")) {
    yield refusal(["websiteUrl"], "holds an apostrophe", "write %27 in its place");
  }
  yield* checkRepository(server.repository);
  for (const [index, icon] of listAt(server, "icons").entries()) {
    yield* checkHttps(member(icon, "src"), ["icons", index, "src"]);
  }
  for (const [index, each] of listAt(server, "packages").entries()) {
    if (isObject(each)) yield* checkPackage(each, ["packages", index]);
  }
  for (const [index, remote] of listAt(server, "remotes").entries()) yield* checkRemote(remote, ["remotes", index]);
  const { length } = new TextEncoder().encode(JSON.stringify(member(server._meta, PUBLISHER_DATA) ?? {}));
  if (length > MOST_PUBLISHER_BYTES) {
    yield refusal(["_meta", PUBLISHER_DATA], `takes ${length} bytes`, `shorten it to ${MOST_PUBLISHER_BYTES} bytes`);
  }
}

function refusal(path: Path, complaint: string, fix: string, cause = "refused"): Complaint {
  return {
    path,
    cause: `${path.filter((step) => typeof step === "string").join(".")}: ${cause}`,
    message: `${nameOfPath(path)} ${complaint}, which the MCP registry refuses`,
    fix,
  };
}

function* checkVersion(owner: JsonObject, path: Path): Refusals {
  const version = textAt(owner, "version");
  if (version === undefined || (version !== "" && version !== "latest" && !VERSION_RANGE.test(version))) return;
  yield refusal([...path, "version"], `is ${quote(version)}`, 'write one exact version, such as "1.2.0"');
}

function* checkHttps(address: unknown, path: Path): Refusals {
  if (typeof address !== "string" || /^https:/i.test(address)) return;
  yield refusal(path, "does not use HTTPS", "write an address that starts with https://");
}

function* checkRepository(repository: unknown): Refusals {
  const [source, url, subfolder] = ["source", "url", "subfolder"].map((key) => textAt(repository, key));
  const host = REPOSITORY_HOSTS.get(source ?? "");
  if (source !== undefined && !host) {
    const fix = `write ${listed([...REPOSITORY_HOSTS.keys()].map(quote), "or")}, or leave out "repository"`;
    yield refusal(["repository", "source"], `is ${quote(source)}`, fix);
  } else if (host && url && /^https?:\/\/(?:www\.)?([^/]+)\/[\w.-]+\/[\w.-]+\/?$/.exec(url)?.[1] !== host) {
    const fix = `write https://${host}/OWNER/NAME, and put a folder inside it in "subfolder"`;
    yield refusal(["repository", "url"], `is not the top address of a repository on ${host}`, fix);
  }
  if (subfolder && subfolder.split("/").some((step) => !/^[\w.-]+$/.test(step) || /^\.\.?$/.test(step))) {
    const fix = 'write a plain path from the root of the repository, such as "servers/tides"';
    yield refusal(["repository", "subfolder"], `is ${quote(subfolder)}`, fix);
  }
}

function* checkPackage(item: JsonObject, path: Path): Refusals {
  const type = textAt(item, "registryType");
  if (type !== undefined) yield* checkKindOfPackage(item, type, path);
  if (type !== "oci") yield* checkVersion(item, path);
  const identifier = textAt(item, "identifier");
  if (identifier === "" || identifier?.includes(" ")) {
    yield refusal([...path, "identifier"], identifier ? "holds a space" : "is empty", "write the package's own name");
  } else if (identifier && type === "mcpb") yield* checkBundleAddress(identifier, [...path, "identifier"]);
  for (const key of ARGUMENT_LISTS) {
    for (const [index, argument] of listAt(item, key).entries()) yield* checkArgument(argument, [...path, key, index]);
  }
  yield* checkTransport(item, [...path, "transport"]);
}

function* checkKindOfPackage(item: JsonObject, type: string, path: Path): Refusals {
  const kind = PACKAGE_KINDS.get(type);
  if (!kind) {
    const fix = `write ${listed([...PACKAGE_KINDS.keys()].map(quote), "or", PACKAGE_KINDS.size)}`;
    return yield refusal([...path, "registryType"], `is ${quote(type)}`, fix);
  }
  for (const key of kind.needs.filter((key) => item[key] === undefined)) {
    yield refusal(path, `is of type ${quote(type)} and has no "${key}"`, `add "${key}"`, key);
  }
  for (const key of kind.lacks.filter((key) => textAt(item, key))) {
    const fix = key === "fileSha256"
      ? 'remove it; only an "mcpb" package has one'
      : `remove it, and write the whole ${type === "oci" ? "HOST/OWNER/IMAGE:TAG" : "address"} in "identifier"`;
    yield { ...refusal([...path, key], `is set on a package of type ${quote(type)}`, fix), atKey: true };
  }
}

function* checkBundleAddress(address: string, path: Path): Refusals {
  if (!RELEASE_FILES.some((form) => form.test(address))) {
    const fix = "attach the bundle to a release there, and write the https:// address of its download";
    yield refusal(path, "is not the address of a release's file on GitHub or GitLab", fix);
  } else if (!/mcp/i.test(address)) {
    yield refusal(path, 'does not contain "mcp"', 'end the name of the file in ".mcpb"');
  }
}

function* checkArgument(argument: unknown, path: Path): Refusals {
  const name = textAt(argument, "name");
  if (textAt(argument, "type") !== "named" || name === undefined) return;
  if (!/^[^<> $]+$/.test(name)) {
    const fix = 'write the flag alone, such as "--port", and put what follows it in "value"';
    return yield refusal([...path, "name"], name ? 'holds a space, "<", ">" or "$"' : "is empty", fix);
  }
  for (const key of ["value", "default"].filter((key) => textAt(argument, key)?.startsWith(name))) {
    yield refusal([...path, key], `starts with the argument's name ${quote(name)}`, "write only what follows the name");
  }
}

function* checkTransport(item: JsonObject, path: Path): Refusals {
  const url = textAt(item.transport, "url");
  if (!url) return;
  if (textAt(item.transport, "type") === "stdio") {
    const fix = 'remove it, or write "type": "streamable-http"';
    return yield { ...refusal([...path, "url"], 'is set on a "stdio" transport', fix), atKey: true };
  }
  const lists = [...ARGUMENT_LISTS, "environmentVariables"].map((key) => item[key] ?? []);
  // A list that is no array is a fault of its own.
  if (!lists.every(Array.isArray)) return;
  const settings = lists.flat();
  const declared = new Set(settings.flatMap((each) => [textAt(each, "name"), textAt(each, "valueHint")]));
  const fix = 'add an environment variable or an argument with that "name" or "valueHint" to the package';
  yield* checkTemplate(url, [...path, "url"], (name) => declared.has(name), fix);
}

function* checkRemote(remote: unknown, path: Path): Refusals {
  const url = textAt(remote, "url");
  if (url === undefined) return;
  const at = [...path, "url"];
  if (/(^|\.)localhost$|^127\.0\.0\.1$/.test(filledIn(url)?.hostname ?? "")) {
    const fix = 'write the public https:// address; a server that runs locally belongs in "packages"';
    yield refusal(at, "is an address on the user's own machine", fix, "local");
  } else yield* checkHttps(url, at);
  const variables = member(remote, "variables");
  // Variables that are no object are a fault of their own.
  if (variables !== undefined && !isObject(variables)) return;
  yield* checkTemplate(url, at, (name) => member(variables, name) !== undefined, 'declare each one in "variables"');
}

function* checkTemplate(url: string, path: Path, isDeclared: (name: string) => boolean, fix: string): Refusals {
  const undeclared = variablesIn(url).filter((name) => !isDeclared(name));
  if (undeclared.length > 0) {
    yield refusal(path, `uses ${listed(undeclared.map(quote))} without a declaration`, fix, "undeclared variable");
  } else if (!filledIn(url)) yield refusal(path, "is not a URL", "write the endpoint's whole address", "not a URL");
}

/** A digit can stand for a port, and a letter for anything else. */
function filledIn(template: string): URL | undefined {
  return parseUrl(template.replace(/:\{[^{}]+\}/g, ":1").replace(/\{[^{}]+\}/g, "x")) ?? undefined;
}
