export type Style = "blue" | "bold" | "cyan" | "dim" | "green" | "red" | "yellow";
export type Paint = (style: Style, text: string) => string;

export const noColour: Paint = (_, text) => text;
