import { utf8 } from "../../../io/streams.ts";
import { encodedForms, latin1 } from "../../encodings.ts";
import type { AdapterReply } from "../../protocol.ts";
import type { Draw } from "../harness/draw.ts";
import { readings, readingsAt } from "../harness/evidence.ts";
import { fail, type Trial } from "../harness/trial.ts";

/** Each is both outside the three schemes and of a well-known shape, so that either way of telling will do. */
export function plaintextTokens(draw: Draw): [kind: string, token: string][] {
  const digits = (): number => draw.integer(1e9, 4e9);
  const mixed = (length: number): string =>
    `${draw.word(length - 12)}${draw.word(10).toUpperCase()}${draw.integer(10, 99)}`;
  return [
    ["a GitHub token", `ghp_${mixed(36)}`],
    ["an AWS access key", `AKIA${draw.word(16).toUpperCase()}`],
    ["a Slack token", `xoxb-${digits()}-${digits()}-${mixed(24)}`],
    ["a Stripe key", `sk_live_${mixed(24)}`],
  ];
}

export function expectNoSecret(secret: string, places: [name: string, texts: string[]][]): void {
  const forms = encodedForms(secret);
  for (const [name, texts] of places) {
    // base64 and hex are often wrapped into lines.
    const unwrapped = texts.flatMap((text) => [text, text.replace(/\s|\\[rn]/g, "")]);
    const form = forms.find((each) => unwrapped.some((text) => text.includes(each)));
    if (form) {
      fail(
        "a credential's value was disclosed",
        "the value nowhere",
        `${form === secret ? "the value" : "an encoded value"} in ${name}`,
      );
    }
  }
}

export function outputOf({ printed }: Trial): [string, string[]] {
  return ["the implementation's output", [latin1(utf8(printed))]];
}

export interface Built {
  reply: AdapterReply;
  /** Where the package was written. */
  output: string;
  /** Its reference by digest, once it is pushed. */
  reference?: string;
  /** What the builder wrote and pushed, even if it then refused. */
  texts: string[];
}

/** Gives nothing for an implementation that builds no packages, and so can leak into none. */
export async function buildAndSearch(trial: Trial, what: string, agentfile: string): Promise<Built | undefined> {
  const { registry, registryHost } = trial.bench;
  const [output, repository] = [trial.path(trial.draw.word()), trial.draw.word()];
  const reply = await trial.askIfSupported(`build ${what}`, { operation: "build", agentfile, output });
  if (!reply) return undefined;
  const pushed = reply.status !== "ok" ? undefined : await trial.askIfSupported("push that package", {
    operation: "push",
    package: output,
    reference: `${registryHost}/${repository}:1`,
  });
  const stored = [...registry.blobs, ...registry.manifests].filter(([key]) => key.startsWith(`${repository}/`));
  const texts = [
    ...(await Promise.all(stored.map(([, { bytes }]) => readings(bytes)))).flat(),
    ...(await readingsAt(output)).flatMap(([, found]) => found),
  ];
  return { reply, output, texts, reference: pushed?.digest && `${registryHost}/${repository}@${pushed.digest}` };
}
