import type { Complaint } from "../../document/document.ts";
import type { JsonObject, Path } from "../../document/json/value.ts";
import { quote } from "../../text/phrases.ts";
import { firstPlaceholder, textEntries } from "./server_values.ts";

const CLIENTS_VARIABLES = ["PLUGIN_ROOT", "PLUGIN_DATA"];
const CLIENTS_PLACEHOLDER = /\$\{PLUGIN_(?:ROOT|DATA)\}/g;
const FOLDER_START = /^(?:\.|\$\{PLUGIN_(?:ROOT|DATA)\})\//;

/** What the prose asks of a server that clients start, beyond the types of its members. */
export function stdioComplaints({ command, args, env, cwd }: JsonObject): Complaint[] {
  const reserved = textEntries(env).filter(([name]) => CLIENTS_VARIABLES.includes(name));
  return [
    typeof command === "string" ? commandComplaint(command) : undefined,
    typeof cwd === "string" ? folderComplaint(cwd) : undefined,
    ...reserved.map(([name]) => ({
      path: ["env", name],
      atKey: true,
      message: `env sets ${name}, which only the client may set`,
      fix: "delete it: every server is given this variable",
    })),
    ...(Array.isArray(args) ? args : []).map((each, index) => unexpanded(each, ["args", index])),
    ...textEntries(env).filter(([name]) => !CLIENTS_VARIABLES.includes(name))
      .map(([name, value]) => unexpanded(value, ["env", name])),
  ].filter((complaint): complaint is Complaint => complaint !== undefined);
}

// No message quotes the whole command, since arguments often carry keys.
function commandComplaint(command: string): Complaint | undefined {
  const path = ["command"];
  const program = command.trim().split(/\s/, 1)[0];
  const asRelative = program.replace(/^\$\{\w*PLUGIN_ROOT\}/, ".").replaceAll("\\", "/");
  const bundle = asRelative.startsWith("./") && !leavesItsRoot(asRelative)
    ? `write ${quote(asRelative)}`
    : 'write the bare name of an installed program, or a path in the plugin that starts with "./"';
  const placeholder = firstPlaceholder(program);
  if (placeholder) {
    return { path, message: `the command holds ${quote(placeholder)}, but clients expand nothing there`, fix: bundle };
  }
  if (/[\\/]|^\.\.?$/.test(program) && !program.startsWith("./")) {
    const isRelative = /^\w[\w.-]*\//.test(asRelative) && !leavesItsRoot(`./${asRelative}`);
    const fix = isRelative ? `write ${quote(`./${asRelative}`)}` : bundle;
    return { path, message: 'the command is a path that does not start with "./"', fix };
  }
  const mayBeOnePath = command.startsWith("./") && !/\s[-./$]/.test(command);
  if (leavesItsRoot(mayBeOnePath ? command : program)) {
    return { path, message: "the command leads out of the plugin", fix: "put the program inside the plugin" };
  }
  if (!/\s/.test(command)) return undefined;
  return {
    path,
    severity: mayBeOnePath ? "warning" : "error",
    message: "the command has white space, but clients take all of it for the name of one program",
    fix: program ? `write the command ${quote(program)}, and put the rest in "args"` : bundle,
  };
}

function folderComplaint(cwd: string): Complaint | undefined {
  // The schema reports any other start.
  if (!FOLDER_START.test(cwd)) return undefined;
  if (!leavesItsRoot(cwd)) return unexpanded(cwd, ["cwd"]);
  const root = cwd.startsWith("${PLUGIN_DATA}") ? "the plugin's data folder" : "the plugin";
  return { path: ["cwd"], message: `cwd leads out of ${root}`, fix: `name a folder inside ${root}` };
}

/** Whether ".." climbs above the folder at which the path starts. Windows takes a backslash for a slash. */
function leavesItsRoot(path: string): boolean {
  if (!FOLDER_START.test(path)) return false;
  let depth = 0;
  for (const step of path.split(/[\\/]/).slice(1)) {
    if (step === "..") depth--;
    else if (step !== "" && step !== ".") depth++;
    if (depth < 0) return true;
  }
  return false;
}

/** Only a warning, because the server, or a shell that it starts, may expand the text itself. */
function unexpanded(value: unknown, path: Path): Complaint | undefined {
  const placeholder = typeof value === "string" && firstPlaceholder(value.replace(CLIENTS_PLACEHOLDER, ""));
  if (!placeholder) return undefined;
  return {
    path,
    severity: "warning",
    message: `clients pass ${quote(placeholder)} on as it is written`,
    fix: "write ${PLUGIN_ROOT}, ${PLUGIN_DATA} or the value itself: nothing else is expanded",
  };
}
