const STEPS = [
  ["d", 86_400_000, 2],
  ["h", 3_600_000, 1],
  ["min", 60_000, 1],
  ["s", 1000, 1],
] as const;

export function lasting(ms: number): string {
  const [unit, size] = STEPS.find(([, size, least]) => ms >= size * least) ?? [];
  return size === undefined ? `${Math.round(ms)} ms` : `${number(Math.round((ms / size) * 10) / 10)} ${unit}`;
}

export function number(value: number): string {
  return String(value).replace(/\B(?=(\d{3})+(?!\d))/g, ",");
}

export function amount(count: number, noun: string, plural = `${noun}s`): string {
  return `${number(count)} ${count === 1 ? noun : plural}`;
}
