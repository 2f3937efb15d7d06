export const MASK = "***";

// Headers that describe the request and hold no credential. Masking their values would garble a report.
const PLAIN_HEADER = /^(accept(-.+)?|content-type|user-agent|cache-control|origin)$/i;
const CREDENTIAL_PARAMETER = /token|key|secret|password|sig(nature)?$|credential|auth/i;
const CREDENTIAL_HEADER = /^(proxy-)?authorization$|cookie|(key|token|secret|password|session|signature|auth|jwt)$/i;
const SHORTEST_SECRET = 4;
const SHORTEST_DISTINCTIVE = 8;

export function isPlainHeader(name: string): boolean {
  return PLAIN_HEADER.test(name);
}

export function isCredentialHeader(name: string): boolean {
  return CREDENTIAL_HEADER.test(name);
}

/** The credentials of a run, so that none is printed, even when a server echoes it. */
export class Secrets {
  readonly #spellings = new Set<string>();
  readonly #headerNames = new Set<string>();
  /** The values of headers such as X-Tenant, which may also be ordinary data. */
  readonly #labels = new Set<string>();
  #pattern?: RegExp;

  get isEmpty(): boolean {
    return this.#spellings.size === 0;
  }

  add(secret: string): void {
    if (secret.length < SHORTEST_SECRET) return;
    const escaped = JSON.stringify(secret).slice(1, -1);
    const spellings = [secret, escaped, escaped.replaceAll("/", "\\/"), encodeURIComponent(secret.toWellFormed())];
    for (const spelling of spellings) this.#spellings.add(spelling);
    this.#pattern = undefined;
  }

  addHeader(name: string, value: string): void {
    if (isPlainHeader(name)) return;
    this.#headerNames.add(name.toLowerCase());
    if (!isCredentialHeader(name) && /^[a-z][a-z.-]*$/i.test(value)) this.#labels.add(value.toLowerCase());
    this.add(value);
    this.add(/^[\w-]+ +(\S+)$/.exec(value)?.[1] ?? ""); // The token without its scheme.
    if (/^cookie$/i.test(name)) { for (const [, crumb] of value.matchAll(/=([^;]+)/g)) this.add(crumb); }
  }

  isHeader(name: string): boolean {
    return this.#headerNames.has(name.toLowerCase());
  }

  addUrl(url: URL): void {
    this.add(url.password || url.username);
    for (const [name, value] of url.searchParams) if (CREDENTIAL_PARAMETER.test(name)) this.add(value);
  }

  mask(text: string): string {
    if (this.isEmpty) return text;
    const masked = text.replace(this.#pattern ??= this.#compile(), MASK);
    return masked.includes("…") ? this.#maskCutEnds(masked) : masked;
  }

  /** For data that will be checked again. A label keeps its shape, so that a domain or name in it stays valid. */
  maskInData(text: string): string {
    if (this.isEmpty) return text;
    return text.replace(
      this.#pattern ??= this.#compile(),
      (found) => this.#labels.has(found.toLowerCase()) ? found.replace(/[a-z]/gi, "x") : MASK,
    );
  }

  #compile(): RegExp {
    const longestFirst = [...this.#spellings].sort((a, b) => b.length - a.length);
    const alternatives = longestFirst.map((spelling) => {
      const literal = spelling.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
      // A short value such as "test" counts only as a word of its own.
      return spelling.length < SHORTEST_DISTINCTIVE ? `(?<!\\w)${literal}(?!\\w)` : literal;
    });
    return new RegExp(alternatives.join("|"), "gi");
  }

  /** Text that was shortened with "…" may end or begin inside a secret. */
  #maskCutEnds(text: string): string {
    for (const spelling of this.#spellings) {
      if (!text.includes(spelling.slice(0, SHORTEST_SECRET)) && !text.includes(spelling.slice(-SHORTEST_SECRET))) {
        continue;
      }
      for (let length = Math.min(spelling.length - 1, text.length); length >= SHORTEST_SECRET; length--) {
        text = text
          .replaceAll(`${spelling.slice(0, length)}…`, `${MASK}…`)
          .replaceAll(`…${spelling.slice(-length)}`, `…${MASK}`);
      }
    }
    return text.replace(/(?<=…)[^…]+(?=…)|(?<=^|["\s])[^"\s…]{8,}(?=…)/g, (part) => this.#isInside(part) ? MASK : part);
  }

  #isInside(part: string): boolean {
    return part.length >= SHORTEST_DISTINCTIVE && [...this.#spellings].some((spelling) => spelling.includes(part));
  }
}
