import { encodedForms, fromLatin1, latin1 } from "../../encodings.ts";

export const REDACTED = "[REDACTED]";

/** Takes secrets out of a stream, also where one falls across two chunks. */
export class Redactor {
  readonly #forms: string[];
  #held = "";

  constructor(secrets: readonly string[]) {
    this.#forms = secrets.flatMap(encodedForms).sort((a, b) => b.length - a.length);
  }

  /** What is safe to pass on so far. */
  push(chunk: Uint8Array): Uint8Array {
    if (this.#forms.length === 0) return chunk;
    const text = this.#forms.reduce((rest, form) => rest.replaceAll(form, REDACTED), this.#held + latin1(chunk));
    let safe = Math.max(0, text.length - this.#forms[0].length + 1);
    while (safe < text.length && !this.#forms.some((form) => form.startsWith(text.slice(safe)))) safe++;
    this.#held = text.slice(safe);
    return fromLatin1(text.slice(0, safe));
  }

  end(): Uint8Array {
    return fromLatin1(this.#held);
  }
}
