/** The same few cases every time. `PROPERTY_SCALE=20 PROPERTY_SEED=5` tries twenty times as many others. */
export function runs(count) {
  const { PROPERTY_SCALE = 1, PROPERTY_SEED = 1 } = process.env;
  return { numRuns: count * Number(PROPERTY_SCALE), seed: Number(PROPERTY_SEED) };
}
