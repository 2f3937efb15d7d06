import { join } from "node:path";
import { entryValidator } from "./entry_validator.ts";
import { ROOT } from "./process.ts";
import { ardRequirementsPage } from "./requirements/ard_page.ts";
import { requirementTable } from "./requirements/table.ts";
import { ruleReference } from "./rule_reference.ts";

/** The committed files that are made from other files. A test fails when one has drifted. */
export const GENERATED: Record<string, () => string | Promise<string>> = {
  "src/ard/manifest/entry_validator.generated.ts": entryValidator,
  "docs/rules.md": ruleReference,
  "docs/requirements.md": () => `${ardRequirementsPage()}\n${requirementTable()}`,
};

if (import.meta.main) {
  for (const [path, make] of Object.entries(GENERATED)) Deno.writeTextFileSync(join(ROOT, path), await make());
}
