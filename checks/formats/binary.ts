/** Git takes a file for binary when it has a NUL byte this early. */
export const SNIFFED_BYTES = 8000;

export function isBinary(bytes: Uint8Array): boolean {
  return bytes.subarray(0, SNIFFED_BYTES).includes(0);
}
