import { parseJson } from "../../document/json/parse_text.ts";
import { isObject, type JsonObject, type Path } from "../../document/json/value.ts";
import { JsonDocument } from "../../document/json/json_document.ts";
import type { Recorder } from "../../engine/recorder.ts";
import { utf8 } from "../../io/streams.ts";
import { LIMITS } from "../../limits.ts";
import { PREFIX } from "../model/identifier.ts";
import { BASE_CONTEXT, hasBaseContext } from "../model/json_ld.ts";
import { DocumentChecker, problemAt } from "../manifest/catalog.ts";
import { type CheckedManifest, concludeRun, type ManifestSource } from "../manifest/check_manifest.ts";
import { ROOT_RULES } from "../manifest/checks/root.ts";
import { TEXT_RULES } from "../manifest/checks/text.ts";
import type { Revision } from "../model/revision.ts";
import { publisherPageContext } from "./rules.ts";

/** One JSON-LD script that speaks of ARD. */
export interface InPageEntries {
  /** Where the script's text starts in the page. */
  origin: number;
  nodes: { path: Path; entry: unknown; isUnderBase: boolean }[];
  context: unknown;
  /** Set when the script is not JSON. */
  problem?: string;
}

/** Ordinary schema.org markup is passed over: a node counts only with the ARD context or an ARD identifier. */
export async function entriesInScript(
  html: string,
  [origin, end]: [number, number],
): Promise<InPageEntries | undefined> {
  const text = html.slice(origin, end);
  if (!/urn:air:|agenticresourcediscovery\.org/.test(text)) return undefined;
  const json = await parseJson(utf8(text));
  if (json.problem) return { origin, nodes: [], context: undefined, problem: json.problem.message };
  const nodes: InPageEntries["nodes"] = [];
  // A page has room for so many only if they are faulty, and then that limit is passed in any case.
  for (const node of nodesIn(json.value, [], false, false)) if (nodes.push(node) > LIMITS.findings) break;
  const context = isObject(json.value) ? json.value["@context"] : undefined;
  return nodes.length > 0 ? { origin, nodes, context } : undefined;
}

/** `isUnderBase` is JSON-LD's view, in which a context reaches every node below it until a null undoes it. */
function* nodesIn(
  value: unknown,
  path: Path,
  isArd: boolean,
  isUnderBase: boolean,
): Generator<InPageEntries["nodes"][number]> {
  if (typeof value !== "object" || value === null || path.length > LIMITS.inPageNesting) return;
  if (Array.isArray(value)) {
    for (const [index, element] of value.entries()) yield* nodesIn(element, [...path, index], isArd, isUnderBase);
    return;
  }
  const node = value as JsonObject;
  if (node["@context"] !== undefined) isArd = hasBaseContext(node["@context"]);
  for (const layer of [node["@context"]].flat()) isUnderBase = layer !== null && (isUnderBase || hasBaseContext(layer));
  const isContainer = node["@graph"] !== undefined || Array.isArray(node.entries);
  if (!isContainer && isEntry(node, isArd)) return yield { path, entry: node, isUnderBase };
  for (const key in node) {
    const holdsEntries = isArd && (key === "@graph" || key === "entries");
    if (key !== "@context") yield* nodesIn(node[key], [...path, key], holdsEntries, isUnderBase);
  }
}

function isEntry({ identifier, "@type": type }: JsonObject, isArd: boolean): boolean {
  if (typeof identifier === "string" && identifier.startsWith(PREFIX)) return true;
  // A graph may mix vocabularies under one context: a typed node with no identifier is some other thing.
  return isArd && (identifier !== undefined || type === undefined);
}

export async function checkInPage(
  { origin, nodes, context }: InPageEntries,
  page: { source: ManifestSource; text: string },
  recorder: Recorder,
  revision?: Revision,
): Promise<CheckedManifest> {
  // The script parsed and holds entries, which is all that the core rules of a file ask.
  const fileRules = [...TEXT_RULES, ...ROOT_RULES];
  recorder.ran(...fileRules.filter(({ core }) => core));
  recorder.notOffered("the entries are in a page, not in a manifest file", ...fileRules);
  const run = new DocumentChecker(recorder, revision);
  const entries = nodes.map(({ entry }) => entry);
  const list = { entries, pathOf: (index: number) => nodes[index].path, depth: 0, inheritedContext: context };
  await run.checkEntries(list);
  run.draft.ran(publisherPageContext);
  // One context at the script's root mends all of its entries, so one finding is enough.
  const bare = nodes.findIndex(({ isUnderBase }) => !isUnderBase);
  if (bare >= 0) {
    run.draft.hold(problemAt(list, bare, publisherPageContext, {
      path: [],
      message: "this entry is in a page, and no @context names ARD's base context",
      fix: `add "@context": "${BASE_CONTEXT}", or put that address first in an array with the present context`,
    }));
  }
  const document = new JsonDocument(page.source.name, page.text, { origin, hasRepeatedKeys: true });
  return concludeRun(run, page.source, document, recorder);
}
