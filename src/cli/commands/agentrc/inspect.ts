import { lintAgentfile } from "../../../agentrc/reference/lint/lint_agentfile.ts";
import { READING } from "../../../agentrc/reference/agentfile/reading_rules.ts";
import { openPackage } from "../../../agentrc/reference/package/open.ts";
import { Refusal } from "../../../agentrc/reference/agent/refusal.ts";
import { tryParse } from "../../../document/json/parse.ts";
import { lossyText } from "../../../io/streams.ts";
import { inertJson } from "../../../report/json.ts";
import { line } from "../../../report/presentation.ts";
import { alignColumns } from "../../../report/table.ts";
import { count } from "../../../text/phrases.ts";
import { EXIT, type Invocation } from "../../usage/command.ts";
import { section } from "../../usage/help.ts";
import { stdout } from "../../output/terminal.ts";
import { withStore } from "./common.ts";

const LINES_SHOWN = 200;

export function run(invocation: Invocation): Promise<number> {
  const [place] = invocation.expectOperands(1);
  return withStore(invocation, async (store) => {
    const found = await store.package(place);
    const { digest, config, agentfile, lockFile, tree } = await openPackage(found, place);
    const secrets = (await lintAgentfile(agentfile)).observations.findings.filter(({ rule }) =>
      rule === READING.plaintext
    );
    if (secrets.length > 0) throw new Refusal(`${place} holds a secret, so its content is not shown`, secrets);

    const text = lossyText(agentfile.bytes);
    const files = [...tree.keys()].sort();
    if (invocation.one("format") === "json") {
      const lock = lockFile && tryParse(lossyText(lockFile));
      stdout.write(`${inertJson({ digest, manifest: found.manifest, config, lock, files, agentfile: text })}\n`);
      return EXIT.pass;
    }
    const facts = [["digest", digest!], ["name", String(config.name)], ["command", String(config.entry_point)]];
    const layers = found.manifest.layers.map(({ mediaType, size, digest }) => [mediaType, count(size, "byte"), digest]);
    const parts = {
      Package: alignColumns(facts),
      Layers: alignColumns(layers),
      Files: files,
      Agentfile: text.trimEnd().split(/\r?\n/),
    };
    stdout.write(
      Object.entries(parts).map(([title, lines]) => {
        const rest = lines.length > LINES_SHOWN ? ["…; --format json shows the rest"] : [];
        return section(title, [...lines.slice(0, LINES_SHOWN).map((each) => `| ${line(each)}`), ...rest]);
      }).join("\n"),
    );
    return EXIT.pass;
  });
}
