import { EXIT, type Invocation } from "../../usage/command.ts";
import { stdout } from "../../output/terminal.ts";
import { withStore } from "./common.ts";

export function run(invocation: Invocation): Promise<number> {
  const [layout, reference] = invocation.expectOperands(2);
  return withStore(invocation, async (store) => {
    stdout.write(`${await store.push(layout, reference)}\n`);
    return EXIT.pass;
  });
}
