/** Cedar's WebAssembly module. scripts/bundle.ts swaps this file for one that carries the bytes inside it. */
export function cedarModuleBytes(): Promise<Uint8Array<ArrayBuffer>> {
  return Deno.readFile(new URL("cedar_wasm_bg.wasm", import.meta.resolve("@cedar-policy/cedar-wasm/web")));
}
