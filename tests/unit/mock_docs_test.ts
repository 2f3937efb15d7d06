import assert from "node:assert/strict";
import { ALL_FAULTS } from "../../src/ard/mock/faults/all.ts";

Deno.test("docs/registries.md has a row for each fault, with its summary, its default and its rule", () => {
  const page = Deno.readTextFileSync(new URL("../../docs/registries.md", import.meta.url));
  const rows = page.slice(page.indexOf("\n## The mock")).split("\n").filter((line) => line.startsWith("| `"))
    .map((line) => line.split("|").slice(1, -1).map((cell) => cell.trim()));
  const owed = [...ALL_FAULTS.values()].map(({ name, summary, value, caughtBy }) => [
    `\`${name}\``,
    value ? `${summary}; by default ${value.byDefault}` : summary,
    caughtBy ? `\`${caughtBy}\`` : "",
  ]);
  assert.deepEqual(rows, owed);
});
