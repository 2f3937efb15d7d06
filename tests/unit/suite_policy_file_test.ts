import { existsSync } from "node:fs";
import { after, ask, catches, spares } from "../support/adapters.ts";

const fileOf = ({ agentfile }) => agentfile.replace(/Agentfile$/, "policy/agent.cedar");
const editingFile = (pattern) => (request) => {
  const file = fileOf(request);
  if (existsSync(file)) Deno.writeTextFileSync(file, Deno.readTextFileSync(file).replace(pattern, ""));
  return ask(request);
};
const ignoringFile = editingFile(/.*/gs);
const ignoringForbids = editingFile(/^forbid.*/gm);
const refusingFile = (request) => existsSync(fileOf(request)) ? { status: "refused" } : ask(request);
const onlyRunner = { describe: after(() => ({ profiles: ["runner"] })) };
const OWN = /that policy\/agent.cedar forbids/;

catches("forbid-overrides-permit", "takes only permits from the file", { authorize: ignoringForbids }, OWN);
spares("forbid-overrides-permit", "never reads the file", { authorize: ignoringFile });
spares("forbid-overrides-permit", "refuses the file beside a block", { authorize: refusingFile });

catches("runner-tool-denied", "reads the file only to decide", { run: ignoringFile }, OWN);
catches("projection-policy-governs", "reads the file only to decide", { callTool: ignoringFile }, OWN);
catches("workflow-tool-denied", "leaves the file out of a package", { build: ignoringFile }, OWN);
catches("runner-tool-denied", "only runs, and takes only permits", { ...onlyRunner, run: ignoringForbids }, OWN);
spares("runner-tool-denied", "only runs, and never reads the file", { ...onlyRunner, run: ignoringFile });

catches("child-inherits-restrictions", "forgets the parent's file", { build: ignoringFile }, /parent's policy\//);
spares("child-inherits-restrictions", "never reads the file", { build: ignoringFile, authorize: ignoringFile });
