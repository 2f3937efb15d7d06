import type { Bytes } from "./streams.ts";

export function hex(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export async function sha256(bytes: Bytes): Promise<string> {
  return hex(new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)));
}

/** As OCI writes it. */
export async function digestOf(bytes: Bytes): Promise<string> {
  return `sha256:${await sha256(bytes)}`;
}

/** How a report names what it read. */
export async function fingerprint(
  { name, bytes }: { name: string; bytes: Bytes },
): Promise<{ name: string; sha256: string }> {
  return { name, sha256: await sha256(bytes) };
}
