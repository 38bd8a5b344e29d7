/** Text that encodes back to the same bytes, so a BOM is kept. `undefined` for bytes that are not UTF-8 text. */
export function utf8Text(bytes: Uint8Array): string | undefined {
  // Without a BOM, UTF-16 passes for UTF-8 with a NUL beside each letter.
  if (bytes.includes(0)) return undefined;
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
