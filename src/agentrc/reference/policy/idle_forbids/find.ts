import { listed, number } from "../../../../text/phrases.ts";
import { valuesOf } from "../../agentfile/declarations.ts";
import type { Directive } from "../../agentfile/parse.ts";
import type { Statement, WrittenStatement } from "../cedar.ts";
import type { Policy } from "../policy.ts";
import { entityText } from "../vocabulary.ts";
import { branchesOf, contextKeysIn, denialsIn, namesInConditions, namesInScope } from "./denials.ts";
import { MOST_STEPS, Requests, RUNNER_CONTEXT, TooManySteps } from "./requests.ts";
import { actionsOnDeclared, StrayNames, testsMeantByStrings, textOfName } from "./stray_names.ts";

interface Fault {
  /**
   * A slip plainly misses what it was meant for. An unenforceable forbid needs a context that the runner does not give.
   * A doubtful one matches nothing, and what it was meant for is not known.
   */
  kind: "slip" | "unenforceable" | "doubtful";
  message: string;
  fix: string;
  /** The text within the statement that is at fault. */
  written?: string;
}

/** A forbid, a DENY or an exception to a permit that holds nothing back. */
export interface IdleForbid extends Fault {
  offset: number;
  length: number;
  isInFile: boolean;
}

/** The policy must parse. `directives` include the inherited ones, unless `hasUnseenParent`. */
export async function findIdleForbids(
  policy: Policy,
  directives: readonly Directive[],
  hasUnseenParent = false,
): Promise<IdleForbid[]> {
  const requests = new Requests(directives);
  const mayHaveMore = hasUnseenParent || valuesOf(directives, "TOOLSET").length > 0;
  const names = new StrayNames(requests, await policy.statements(), mayHaveMore);
  const denyLines = new Map(policy.denyLines.map((line) => [line.offsets[0], line]));
  const found: IdleForbid[] = [];
  for (const written of await policy.written()) {
    const { offset, isInFile } = policy.originOf(written.offset);
    const denyLine = isInFile ? undefined : denyLines.get(offset);
    try {
      for (const denial of denialsIn(written.statement)) {
        const faults = faultsOfNames(denial, names, denyLine);
        if (faults.length === 0) faults.push(...await faultsOfWhole(denial, requests, hasUnseenParent));
        if (faults.length === 0) faults.push(...await faultsOfBranches(denial, requests, hasUnseenParent));
        for (const fault of faults) found.push(located(fault, written, policy, denyLine));
      }
    } catch (error) {
      if (!(error instanceof TooManySteps)) throw error;
      const message = `the forbids from here on were not checked, because that takes over ${number(MOST_STEPS)} steps`;
      return [...found, located({ kind: "doubtful", message, fix: "shorten the policy" }, written, policy, denyLine)];
    }
  }
  return found;
}

function located(fault: Fault, statement: WrittenStatement, policy: Policy, denyLine?: Directive): IdleForbid {
  if (denyLine) return { ...fault, offset: denyLine.offsets[2], length: denyLine.arguments[1].length, isInFile: false };
  const { written = "" } = fault;
  const at = written ? statement.text.indexOf(written) : -1;
  const length = at < 0 ? statement.statement.effect.length : written.length;
  return { ...fault, ...policy.originOf(statement.offset + Math.max(0, at)), length };
}

/** Each name is judged alone, so that a slip in a list shows even though the rest of the list matches. */
function faultsOfNames(denial: Statement, strayNames: StrayNames, denyLine?: Directive): Fault[] {
  const names = [...denial.effect === "forbid" ? namesInScope(denial) : [], ...namesInConditions(denial)];
  return names.filter(({ isException }) => !isException).flatMap((name): Fault | [] => {
    const stray = strayNames.judge(name, denial) ?? (denyLine && strayNames.undeclaredTool(name));
    if (!stray) return [];
    const written = name.type ? textOfName(name) : `"${name.id}"`;
    const message = `${denyLine ? `DENY of ${denyLine.arguments[1]}` : textOfName(name)} never matches: ${stray.why}`;
    if ("fix" in stray) return { kind: stray.isSlip ? "slip" : "doubtful", message, fix: stray.fix, written };
    const corrections = stray.meant.map((meant) => {
      if (denyLine) return `DENY invoke ${denyLine.arguments[1].match(/^[^:]*:/)?.[0] ?? ""}${meant.id}`;
      return name.id === undefined ? meant.type : entityText(meant);
    });
    const fix = `write ${listed(corrections)}${stray.otherwise ? `; ${stray.otherwise}` : ""}`;
    return { kind: "slip", message, fix, written };
  });
}

/** An alternative that names something declared must hold that back, whatever the other alternatives match. */
async function faultsOfBranches(denial: Statement, requests: Requests, hasUnseenParent: boolean): Promise<Fault[]> {
  for (const { branch, narrowed } of branchesOf(denial)) {
    const named = namesInConditions(branch).find(({ type, id = "" }) => requests.declared.get(type)?.has(id));
    if (!named && testsMeantByStrings(branch, requests, "included").length === 0) continue;
    const part = `the alternative ${named ? `for ${textOfName(named)} ` : ""}in `;
    const faults = await faultsOfWhole(narrowed, requests, hasUnseenParent, part);
    if (faults.length > 0) return faults;
  }
  return [];
}

/** Asks Cedar whether any request at all matches. */
async function faultsOfWhole(
  denial: Statement,
  requests: Requests,
  hasUnseenParent: boolean,
  part = "",
): Promise<Fault[]> {
  if (!(await requests.matching(denial, "runner's").next()).done) return [];
  const subject = part + (denial.effect === "forbid" ? "this forbid" : "the exception to this permit");
  let isPrecaution = false;
  for await (const { action, resource } of requests.matching(denial, "any")) {
    isPrecaution = true;
    if (!requests.isDeclared(resource) && !hasUnseenParent) continue;
    const given = RUNNER_CONTEXT.get(action.id);
    if (!given) continue;
    const absent = [...new Set(contextKeysIn(denial.conditions))].filter((key) => !given.includes(key));
    if (absent.length === 0) continue;
    const keys = listed(absent.map((key) => `context.${key}`), "or");
    const meant = testsMeantByStrings(denial, requests, "included");
    const fix = meant.length > 0
      ? `test ${listed(meant)}`
      : given.length > 0
      ? "test context.path"
      : "deny the tool outright, or limit what it can reach with MOUNT and a forbid on filesystem.read or filesystem.write";
    return [{
      kind: "unenforceable",
      message: `${subject} never matches: the runner gives ${action.id} no ${keys}`,
      fix,
    }];
  }
  if (isPrecaution) return [];
  const meant = testsMeantByStrings(denial, requests, "left out");
  if (meant.length > 0) {
    const message = `${subject} never matches: a request names entities, which are not strings and have no attributes`;
    return [{ kind: "slip", message, fix: `compare entities, as in ${listed(meant)}` }];
  }
  if (denial.effect === "permit") return [];
  const actions = actionsOnDeclared(denial, requests);
  const isActionAtFault = actions.length > 0 &&
    !(await requests.matching({ ...denial, action: { op: "All" } }, "any").next()).done;
  if (isActionAtFault) {
    const fix = `write action == ${listed(actions.map(entityText), "or")}`;
    return [{ kind: "slip", message: `${subject} never matches: its action does not apply to its resource`, fix }];
  }
  const fix = 'correct it or remove it; compare action and resource with entities, such as AgentRC::Tool::"name"';
  return [{ kind: "doubtful", message: `${subject} never matches: no request meets all of it`, fix }];
}
