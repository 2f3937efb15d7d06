import { Secrets } from "../io/secrets.ts";

/** Every credential that this process has been given. */
export const SECRETS = new Secrets();
