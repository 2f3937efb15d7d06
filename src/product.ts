import config from "../package.json" with { type: "json" };

export const NAME = "ard-check";
export const VERSION: string = config.version;
