import { writeFiles } from "../../../agentrc/reference/package/archive.ts";
import { parseReference } from "../../../agentrc/reference/package/reference.ts";
import { EXIT, type Invocation } from "../../usage/command.ts";
import { complain, stdout } from "../../output/terminal.ts";
import { defaultLayout, withStore } from "./common.ts";

export function run(invocation: Invocation): Promise<number> {
  const [reference] = invocation.expectOperands(1);
  return withStore(invocation, async (store) => {
    const place = invocation.one("output") ??
      defaultLayout(parseReference(reference)?.repository.split("/").at(-1) ?? "agent");
    const { digest, tree } = await store.pull(reference, place);
    complain(`wrote ${place}`);
    const folder = invocation.one("extract");
    if (folder !== undefined) writeFiles(tree, folder);
    stdout.write(`${digest}\n`);
    return EXIT.pass;
  });
}
