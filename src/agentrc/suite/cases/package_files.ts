import { createHash } from "node:crypto";
import { type Bytes, concat, utf8 } from "../../../io/streams.ts";
import type { Draw } from "../harness/draw.ts";
import { NON_ASCII } from "../harness/package_content.ts";
import { onTool } from "./fixtures.ts";

/** One kind of file in an agent's folder, with the directives that go with it. */
export interface FileKind {
  directives?: string[];
  /** By path. Each has a name and a content that are nowhere else. */
  files?: Record<string, Bytes>;
  /** A builder may join this with other policies, so only its text is looked for. */
  policyText?: string;
  /** A builder may write the lockfile afresh, so any lockfile will do in its place. */
  hasLock?: boolean;
}

/** The name field of a tar header holds 100 bytes. */
const LONG_NAME = 110;

export function fileKinds(draw: Draw): FileKind[] {
  const { everyByte, byteOrderMark, letters } = NON_ASCII;
  const word = (): string => draw.word(12);
  const line = (): Bytes => utf8(`${word()}\n`);
  const [skill, source, tool] = [word(), `functions/${word()}.py`, word()];
  return [
    { hasLock: true },
    { policyText: `// ${word()}\n${onTool("forbid", word())}\n\n${onTool("forbid", word())}` },
    {
      directives: [`SKILL ./skills/${skill}`],
      files: {
        [`skills/${skill}/SKILL.md`]: utf8(`---\nname: ${skill}\ndescription: ${word()}\n---\n\n${word()}\n`),
        [`skills/${skill}/references/${word()}.md`]: line(),
      },
    },
    {
      directives: [`FUNCTION ./${source}:run`],
      files: { [source]: utf8(`def run() -> str:\n\treturn "${word()}"\n`) },
    },
    {
      directives: [`TOOL local:${tool}`],
      files: {
        [`tools/${tool}`]: utf8(`#!/bin/sh\necho ${word()}\n`),
        [`tools/${tool}.help`]: line(),
        [`tools/${tool}.schema.json`]: utf8(`{ "type":  "object", "title": "${word()}" }\n`),
      },
    },
    { files: { [`src/${word()}.dat`]: concat([line(), everyByte, line()]) } },
    { files: { [`src/${word()}.txt`]: utf8(`${byteOrderMark}${word()} \r\n\t${letters}\n\n${word()}`) } },
    { files: { [`src/${word()}.py`]: new Uint8Array() } },
    { files: { [`src/${word()} ${word().toUpperCase()}+%20#.txt`]: line(), [`src/${letters}${word()}.txt`]: line() } },
    { files: { [`src/${word()}/${word()}/${draw.word(LONG_NAME)}.txt`]: line() } },
  ];
}

export function lockFor(agentfileText: string): string {
  const hash = createHash("sha256").update(agentfileText).digest("hex");
  return JSON.stringify({ version: "1", agentfile_hash: `sha256:${hash}`, timestamp: "2026-01-01T00:00:00Z" });
}
