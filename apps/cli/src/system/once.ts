/** Computes on first use, and remembers. */
export function once<T>(compute: () => T): () => T {
  let held: { value: T } | undefined;
  return () => {
    held ??= { value: compute() };
    return held.value;
  };
}

/** Computes once for each key. */
export function onceEach<T>(compute: (key: string) => T): (key: string) => T {
  const held = new Map<string, T>();
  return (key) => {
    if (!held.has(key)) held.set(key, compute(key));
    return held.get(key) as T;
  };
}
