import { member } from "../../../document/json/value.ts";

export function isNamedAiCatalog(pathOrUrl: string): boolean {
  return /(^|[\\/])ai-catalog\.json([?#].*)?$/i.test(pathOrUrl);
}

export function declaresAiCatalog(root: unknown): boolean {
  return member(root, "specVersion") !== undefined;
}
