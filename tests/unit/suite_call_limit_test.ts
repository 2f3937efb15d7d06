import { ask, catches, spares } from "../support/adapters.ts";

/** The reference, except that it never sees `LIMIT tool_calls`, and then adds `message` to its reply. */
const ignoringTheLimit = (message) => ({
  async run(request) {
    const text = Deno.readTextFileSync(request.agentfile);
    Deno.writeTextFileSync(request.agentfile, text.replace(/^LIMIT tool_calls.*/m, ""));
    return { ...await ask(request), ...message && { message } };
  },
});

catches("runner-unsupported-reported", "ignores LIMIT tool_calls", ignoringTheLimit(), /tool_calls.* in silence/);
spares(
  "runner-unsupported-reported",
  "says that it ignores LIMIT tool_calls",
  ignoringTheLimit("tool_calls is ignored"),
);
