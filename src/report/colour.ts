import { $, blue, bold, cyan, dim, green, red, yellow } from "kleur/colors";
import type { Paint } from "./paint.ts";

const STYLES = { blue, bold, cyan, dim, green, red, yellow };

// The caller decides, stream by stream: one of stdout and stderr may be a terminal and the other a file.
$.enabled = true;

export const colour: Paint = (style, text) => STYLES[style](text);
