import { parseUrl } from "../../../io/http/url.ts";

/** `[http://]host[:port]/repository[:tag][@digest]`. */
export interface Reference {
  host: string;
  /** The registry's origin. Plain HTTP only on loopback, or when the reference says so. */
  origin: URL;
  repository: string;
  tag?: string;
  digest?: string;
}

const FORM =
  /^(https?:\/\/)?(?:(localhost|[\w-]+(?:\.[\w-]+)+(?::\d+)?|(?:[\w-]+|\[[0-9a-f:]+\]):\d+)\/)?([a-z0-9][a-z0-9._/-]*)(?::(\w[\w.-]{0,127}))?(?:@(sha256:[0-9a-f]{64}))?$/;
const LOOPBACK = /^(localhost|127\.\d+\.\d+\.\d+|\[::1\])(:|$)/;
const DEFAULT_HOST = "docker.io";

export function parseReference(text: string): Reference | undefined {
  const [, scheme, host = DEFAULT_HOST, repository, tag, digest] = text.length > 1000 ? [] : FORM.exec(text) ?? [];
  if (!repository || repository.split("/").some((step) => !/^[a-z0-9]/.test(step))) return undefined;
  const origin = parseUrl(
    (scheme ?? (LOOPBACK.test(host) ? "http://" : "https://")) + (host === DEFAULT_HOST ? `registry-1.${host}` : host),
  );
  return origin && { host, origin, repository, tag, digest };
}
