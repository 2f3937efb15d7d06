import { $, blue, bold, cyan, dim, green, red, yellow } from "kleur/colors";

const STYLES = { blue, bold, cyan, dim, green, red, yellow };

export type Style = keyof typeof STYLES;
export type Paint = (style: Style, text: string) => string;

/** The caller decides, stream by stream: one of stdout and stderr may be a terminal and the other a file. */
export function painter(useColour: boolean): Paint {
  $.enabled = true;
  return useColour ? (style, text) => STYLES[style](text) : (_, text) => text;
}
