import { isObject } from "../../document/json/value.ts";
import { kindOf } from "../../text/phrases.ts";
import { VENDOR_MANIFEST } from "../archive/layout.ts";
import type { Artifact } from "../format.ts";
import type { Inspection } from "../inspection.ts";
import { declaredVersion } from "./plugin_json.ts";
import { pluginManifest as rule } from "./rules.ts";

/** Whether it lies where a vendor keeps its own manifest, and does not claim to follow Agent Plugins. */
export function isVendorManifest({ json, url }: Artifact): boolean {
  const fromHiddenFolder = url?.pathname.replace(/^.*\/(?=\.)/, "") ?? "";
  return VENDOR_MANIFEST.test(fromHiddenFolder) && !declaredVersion(json, "plugin");
}

/** Checks the one thing that all vendors ask, and says whether it holds. */
export function checkVendorManifest(json: unknown, inspection: Inspection): boolean {
  if (isObject(json)) return true;
  const message = `the manifest is ${kindOf(json)}, but must be an object`;
  inspection.report({ rule, path: [], message, fix: 'write one object, as in { "name": "tides" }' });
  return false;
}
