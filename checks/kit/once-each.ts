/** Computes once for each key. */
export function onceEach<T>(compute: (key: string) => T): (key: string) => T {
  const held = new Map<string, T>();
  return (key) => {
    if (!held.has(key)) held.set(key, compute(key));
    return held.get(key) as T;
  };
}
