import { existsSync } from "node:fs";
import { after, ask, catches, spares } from "../support/adapters.ts";

function checkingOnlyTheAgentfile(request) {
  const lock = request.agentfile.replace(/Agentfile$/, "agentrc.lock");
  if (existsSync(lock)) Deno.writeTextFileSync(lock, Deno.readTextFileSync(lock).replace('"files"', '"unread"'));
  return ask(request);
}

catches("runner-lockfile-verified", "locks files, and checks none", { run: checkingOnlyTheAgentfile }, /has changed/);
catches(
  "projection-lockfile-verified",
  "locks files, and checks none",
  { callTool: checkingOnlyTheAgentfile },
  /has changed/,
);
spares("runner-lockfile-verified", "locks no files", {
  run: checkingOnlyTheAgentfile,
  build: (request) => {
    Deno.removeSync(request.agentfile.replace(/Agentfile$/, "src"), { recursive: true });
    return ask(request);
  },
});
spares("runner-lockfile-verified", "only runs", {
  run: checkingOnlyTheAgentfile,
  describe: after(() => ({ profiles: ["runner"] })),
});
