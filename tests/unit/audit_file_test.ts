import assert from "node:assert/strict";
import { Audit } from "../../src/agentrc/reference/agent/audit.ts";
import { Invocation } from "../../src/cli/usage/command.ts";
import { auditSink } from "../../src/cli/commands/agentrc/common.ts";
import { folder } from "../support/cli.ts";

const sinkAt = (path) => auditSink(new Invocation({}, [], new Map([["audit", [path]]])));

Deno.test("--audit refuses a file that is no audit log", () => {
  using work = folder({ "card.json": '{"name":"Kiln"}' });
  assert.throws(() => sinkAt(work.file("card.json")), /would append to .*card.json, which is not an audit log/);
});

Deno.test("--audit appends to an earlier log", () => {
  using work = folder();
  const directives = [{ keyword: "AGENT", arguments: ["kiln"] }, { keyword: "AUDIT", arguments: ["basic"] }];
  for (const event of ["first", "second"]) new Audit(directives, sinkAt(work.file("log"))).record(event);
  assert.match(work.read("log"), /"first".*\n.*"second"/);
});
