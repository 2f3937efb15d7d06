import assert from "node:assert/strict";
import { ardRequirementsPage, faultsOf } from "../../scripts/requirements/ard_page.ts";
import { ARD_REQUIREMENTS } from "../../scripts/requirements/ard_requirements.ts";

const bare = { sections: ["1"], level: "MUST", text: "A kettle boils." };
const rule = { id: "kettle-boils", spec: "ARD §1 (MUST)" };

Deno.test("every requirement of ARD has real rules or a reason, and every rule that cites one is listed", () => {
  assert.deepEqual(faultsOf(Object.values(ARD_REQUIREMENTS).flat()), []);
});

Deno.test("a requirement needs a rule or a reason", () => {
  for (const empty of [{}, { rules: [] }, { untested: " " }]) {
    assert.deepEqual(faultsOf([{ ...bare, ...empty }], []), ["neither a rule nor a reason: A kettle boils."]);
  }
  assert.deepEqual(faultsOf([{ ...bare, untested: "It has a lid." }], []), []);
  assert.deepEqual(faultsOf([{ ...bare, rules: [rule.id] }], [rule]), []);
});

Deno.test("a requirement cannot name a rule that does not exist, even with a reason", () => {
  const requirement = { ...bare, rules: ["kettle-sings"], untested: "It has a lid." };
  assert.deepEqual(faultsOf([requirement], []), ["no such rule: kettle-sings"]);
});

Deno.test("a rule that cites a MUST of ARD cannot be left off the page", () => {
  assert.deepEqual(faultsOf([], [rule]), ["cites a MUST or SHOULD, but is under no requirement: kettle-boils"]);
  assert.deepEqual(faultsOf([], [{ ...rule, spec: "ARD §1" }, { ...rule, spec: "A2A §1 (MUST)" }]), []);
});

Deno.test("the page tells a requirement that is tested in part from one that cannot be tested", () => {
  const page = ardRequirementsPage();
  assert.match(page, /Tested by \[identifier-unique\]\(rules\.md#identifier-unique\)\.\n {2}- Limit: /);
  assert.match(page, /\(\*\*MUST\*\*, §5\.3\.5\)\n {2}- Cannot be tested: /);
});
