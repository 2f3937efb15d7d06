import { NAME } from "../../product.ts";
import { HELP } from "./arguments.ts";
import type { Command, Flag } from "./command.ts";

/** What may follow the words in `after`. */
interface Level {
  after: string;
  words: string[];
  flags: Flag[];
}

/** Groups come last, since their patterns would also match the commands in them. */
function levelsOf(commands: readonly Command[]): Level[] {
  const paths = commands.map(({ name }) => name.split(" "));
  const groups = [...Map.groupBy(paths.filter((path) => path.length > 1), ([group]) => group)];
  return [
    ...commands.map(({ name, flags, choices = [] }) => ({ after: name, words: [...choices], flags: [...flags, HELP] })),
    ...groups.map(([after, members]) => ({ after, words: members.map(([, word]) => word), flags: [HELP] })),
    {
      after: "",
      words: [...new Set(paths.map(([word]) => word))],
      flags: [HELP, { name: "version", help: "Show the version" }],
    },
  ];
}

/** Sets $list from $typed and $previous, in syntax that bash and zsh share. An empty list means file names. */
function caseStatement(levels: Level[]): string {
  const arms = levels.map(({ after, words, flags }) => {
    const values = flags.filter(({ value }) => value).map(({ name, choices = [] }) =>
      `--${name}:*) list="${choices.join(" ")}" ;;`
    );
    const names = flags.map(({ name }) => `--${name}`).join(" ");
    return `    "${after && `${after} `}"*) case "$previous:$current" in ${
      values.join(" ")
    } *:-*) list="${names}" ;; *) list="${words.join(" ")}" ;; esac ;;`;
  });
  return `  case "$typed " in\n${arms.join("\n")}\n  esac`;
}

function bash(levels: Level[]): string {
  return `_ard_check() {
  local current=\${COMP_WORDS[COMP_CWORD]} previous=\${COMP_WORDS[COMP_CWORD - 1]} typed="\${COMP_WORDS[*]:1:COMP_CWORD-1}" list
${caseStatement(levels)}
  COMPREPLY=($(compgen -W "$list" -- "$current"))
}
complete -o default -F _ard_check ${NAME}
`;
}

function zsh(levels: Level[]): string {
  return `#compdef ${NAME}
_ard_check() {
  local current=$words[CURRENT] previous=$words[CURRENT-1] typed="\${words[2,CURRENT-1]}" list
${caseStatement(levels)}
  if [[ -n $list ]]; then compadd -- \${=list}; else _files; fi
}
if [[ $funcstack[1] == _${NAME} ]]; then _ard_check "$@"; else compdef _ard_check ${NAME}; fi
`;
}

function fish(levels: Level[]): string {
  const quoted = (text: string): string => `'${text.replace(/['\\]/g, "\\$&")}'`;
  const lines = levels.flatMap(({ after, words, flags }) => {
    const when = (pattern: string): string => `complete -c ${NAME} -n ${quoted(`__ard_check_typed "${pattern}"`)}`;
    const offered = words.length > 0 ? [`${when(`${after} `)} -f -a ${quoted(words.join(" "))}`] : [];
    return [
      ...offered,
      ...flags.map(({ name, value, choices, help }) => {
        return `${when(`${after} *`)} -l ${name}${
          choices ? ` -x -a ${quoted(choices.join(" "))}` : value ? " -r" : ""
        } -d ${quoted(help)}`;
      }),
    ];
  });
  return `function __ard_check_typed
  set -l words (commandline -opc)
  string match -q -- $argv[1] "$words[2..-1] "
end
${lines.join("\n")}
`;
}

const SCRIPTS: Record<string, (levels: Level[]) => string> = { bash, zsh, fish };

export function completionScript(shell: string, commands: readonly Command[]): string {
  return SCRIPTS[shell](levelsOf(commands));
}
