export { onceEach } from "../../../../checks/kit/once-each.js";

/** Computes on first use, and remembers. */
export function once<T>(compute: () => T): () => T {
  let held: { value: T } | undefined;
  return () => {
    held ??= { value: compute() };
    return held.value;
  };
}
