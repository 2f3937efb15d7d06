import { essenceOf } from "../../io/http/media_type.ts";
import { quote } from "../../text/phrases.ts";
import type { Artifact } from "../format.ts";
import type { Inspection } from "../inspection.ts";
import { isUnpackedTar } from "../read_artifact.ts";
import { indexContentType, indexInstaller } from "./index_rules.ts";

/** Checks the Content-Type of an index against the draft. One that its entry asks for is right too. */
export function checkIndexServing({ headers, type }: Artifact, inspection: Inspection): void {
  const wanted = ["application/json"];
  if (type && essenceOf(type) === essenceOf(headers?.get("content-type") ?? null)) wanted.push(essenceOf(type)!);
  checkContentType("the index", headers, wanted, inspection);
}

/** Checks how a listed SKILL.md or archive is delivered. The inspection reports at its listing. */
export function checkSkillServing(artifact: Artifact, reference: string, inspection: Inspection): void {
  const { shape, headers } = artifact;
  const subject = quote(reference);
  function dropped(because: string, fix: string): void {
    inspection.report({ rule: indexInstaller, message: `the skills installer drops ${subject}, ${because}`, fix });
  }
  if (isUnpackedTar(artifact)) {
    return dropped("which arrives as a plain tar", "serve a .tar.gz as application/gzip, without Content-Encoding");
  }
  if (shape === "gzip" && /\.zip$/i.test(reference)) {
    return dropped("a gzipped tar that it takes for a zip by its name", "end the file's name in .tar.gz");
  }
  if (shape === "gzip" && headers?.get("content-type")?.includes("application/zip")) {
    return dropped("a gzipped tar that is served as a zip", "serve it with Content-Type: application/gzip");
  }
  const wanted = shape === "zip" || shape === "gzip" ? [`application/${shape}`] : ["text/markdown", "text/plain"];
  checkContentType(subject, headers, wanted, inspection);
}

function checkContentType(subject: string, headers: Headers | undefined, wanted: string[], inspection: Inspection) {
  const rule = indexContentType;
  if (!headers) return inspection.notOffered("no server sent the file", rule);
  inspection.ran(rule);
  const served = essenceOf(headers.get("content-type"));
  if (served && wanted.includes(served)) return;
  const how = served ? `as ${quote(served)}` : "without a Content-Type";
  inspection.report({
    rule,
    message: `${subject} is served ${how}, but the discovery draft demands ${wanted.join(" or ")}`,
    fix: `serve it with Content-Type: ${wanted[0]}`,
  });
}
