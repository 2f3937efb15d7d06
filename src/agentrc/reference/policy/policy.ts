import { toolId } from "../agentfile/declarations.ts";
import type { Directive } from "../agentfile/parse.ts";
import { type CedarError, parseErrors, type Statement, statementsOf, type WrittenStatement } from "./cedar.ts";
import { entity, statementText } from "./vocabulary.ts";

export const POLICY_FILE = "policy/agent.cedar";

/** One stretch of the policy text, and where it came from. */
interface Piece {
  start: number;
  length: number;
  /** Its offset in the Agentfile, or in the policy file. */
  origin: number;
  isInFile: boolean;
}

/** All the Cedar of one Agentfile: its blocks in order, ALLOW and DENY lowered, then policy/agent.cedar. */
export class Policy {
  readonly text: string = "";
  /** A block in a language other than Cedar, which cannot be evaluated. */
  readonly foreignBlock?: Directive;
  readonly denyLines: Directive[];
  readonly #pieces: Piece[] = [];
  #errors?: Promise<CedarError[]>;
  #written?: Promise<WrittenStatement[]>;

  constructor(directives: readonly Directive[], fileText?: string) {
    this.denyLines = directives.filter(({ keyword }) => keyword === "DENY");
    const parts: [text: string, origin: number, isInFile?: boolean][] = [];
    for (const directive of directives) {
      const { keyword, arguments: args, body, bodyOffset, offsets } = directive;
      if (keyword === "POLICY" && (args[0] ?? "cedar") !== "cedar") this.foreignBlock ??= directive;
      else if (keyword === "POLICY") parts.push([body!, bodyOffset!]);
      else if (keyword === "ALLOW" || keyword === "DENY") {
        const effect = keyword === "ALLOW" ? "permit" : "forbid";
        parts.push([`${statementText(effect, "tool.invoke", entity("Tool", toolId(args[1])))}\n`, offsets[0]]);
      }
    }
    if (fileText !== undefined) parts.push([fileText, 0, true]);
    for (const [text, origin, isInFile = false] of parts) {
      this.#pieces.push({ start: this.text.length, length: text.length, origin, isInFile });
      this.text += text;
    }
  }

  errors(): Promise<CedarError[]> {
    return this.#errors ??= parseErrors(this.text);
  }

  /** Only for a policy without errors. */
  written(): Promise<WrittenStatement[]> {
    return this.#written ??= statementsOf(this.text);
  }

  async statements(): Promise<Statement[]> {
    return (await this.written()).map(({ statement }) => statement);
  }

  /** Where an offset in `text` was written. */
  originOf(offset: number): { offset: number; isInFile: boolean } {
    const { start, length, origin, isInFile } = this.#pieces.findLast((piece) => piece.start <= offset)!;
    return { offset: origin + Math.min(offset - start, length), isInFile };
  }
}
