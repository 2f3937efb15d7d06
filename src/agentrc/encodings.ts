import { Buffer } from "node:buffer";

/** The ways in which a secret commonly gets written, each as a string of Latin-1 characters that stand for bytes. */
export function encodedForms(secret: string): string[] {
  const bytes = Buffer.from(secret);
  const hex = bytes.toString("hex");
  const plain = [secret, encodeURIComponent(secret), JSON.stringify(secret).slice(1, -1)].map((form) =>
    Buffer.from(form).toString("latin1")
  );
  const whole = bytes.toString("base64");
  // Inside a longer text the secret may start at any of three offsets. Only the characters that it alone decides count.
  const inside = [0, 1, 2].map((offset) => {
    const shifted = Buffer.concat([Buffer.alloc(offset), bytes]).toString("base64");
    return shifted.slice(Math.ceil(offset * 4 / 3), Math.floor((offset + bytes.length) * 4 / 3));
  });
  const base64 = [whole, ...inside].flatMap((form) => [form, form.replaceAll("+", "-").replaceAll("/", "_")]);
  const encoded = [...base64, hex, hex.toUpperCase(), Buffer.from(secret, "utf16le").toString("latin1")];
  return [...new Set([...plain, ...encoded.filter((form) => form.length >= 8)])].sort((a, b) => b.length - a.length);
}

export function latin1(bytes: Uint8Array): string {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("latin1");
}

export function fromLatin1(text: string): Uint8Array {
  return Buffer.from(text, "latin1");
}
