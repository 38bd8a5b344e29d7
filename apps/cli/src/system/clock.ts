/** Milliseconds on a clock that never goes back. `performance.now()` would load a module for the same. */
export function now(): number {
  return process.uptime() * 1000;
}
