import { EXIT, type Invocation } from "../../command.ts";
import { stdout } from "../../terminal.ts";
import { withStore } from "./common.ts";

export function run(invocation: Invocation): Promise<number> {
  const [layout, reference] = invocation.expectOperands(2);
  return withStore(invocation, async (store) => {
    stdout.write(`${await store.push(layout, reference)}\n`);
    return EXIT.pass;
  });
}
