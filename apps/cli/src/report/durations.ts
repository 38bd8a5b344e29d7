interface Spread {
  medianMs: number | null;
  p95Ms: number | null;
}

/** How often each whole number of milliseconds was seen, which gives exact ranks without keeping the samples. */
export class Durations {
  count = 0;
  totalMs = 0;
  readonly #times = new Map<number, number>();

  add(ms: number): void {
    this.count += 1;
    this.totalMs += ms;
    this.#times.set(ms, (this.#times.get(ms) ?? 0) + 1);
  }

  spread(): Spread {
    const values = Float64Array.from(this.#times.keys()).sort();
    return spreadOf(this.count, (rank) => {
      let below = 0;
      return values.find((ms) => {
        below += this.#times.get(ms) ?? 0;
        return below >= rank;
      });
    });
  }
}

/** For samples that seldom repeat, and so take less room in a list. */
export function spreadAmong(samples: readonly number[]): Spread {
  const sorted = Float64Array.from(samples).sort();
  return spreadOf(sorted.length, (rank) => sorted[rank - 1]);
}

/** Ranks count from 1. The percentile is the nearest rank, so it is always a time that was seen. */
function spreadOf(count: number, at: (rank: number) => number | undefined): Spread {
  if (count === 0) return { medianMs: null, p95Ms: null };
  const [low = 0, high = 0, p95Ms = 0] = [count / 2, (count + 1) / 2, (count * 95) / 100].map((rank) =>
    at(Math.ceil(rank)),
  );
  return { medianMs: (low + high) / 2, p95Ms };
}
