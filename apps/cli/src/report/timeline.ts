import { byText, entryOf, iso } from "./seen.js";
import { type Bucket, RINGS, type Ring, type Timeline } from "./types.js";

const HOUR = 3_600_000;
const DAY = 24 * HOUR;
/** Each serves up to a span. 1970 began on a Thursday. */
const UNITS = [
  { name: "minute", ms: HOUR / 60, origin: 0, upTo: 2 * HOUR },
  { name: "hour", ms: HOUR, origin: 0, upTo: 3 * DAY },
  { name: "day", ms: DAY, origin: 0, upTo: 120 * DAY },
  { name: "week", ms: 7 * DAY, origin: 4 * DAY, upTo: Infinity },
] as const;
const MOST_FILLED_SPAN = 3653 * DAY;

interface Counts {
  runs: Map<Ring, number>;
  bypasses: number;
  refusals: Map<Ring, Map<string, number>>;
}

/** Counts by the minute, and merges into hours, days and then weeks as the span grows. */
export class TimelineTally {
  first = Infinity;
  last = -Infinity;
  #unit: (typeof UNITS)[number] = UNITS[0];
  #buckets = new Map<number, Counts>();

  /** Call for every event, before it is counted. */
  reach(time: number): void {
    this.first = Math.min(this.first, time);
    this.last = Math.max(this.last, time);
    const span = this.last - this.first;
    if (span <= this.#unit.upTo) return;
    const finer = this.#buckets;
    this.#unit = UNITS.find(({ upTo }) => span <= upTo) ?? this.#unit;
    this.#buckets = new Map();
    for (const [start, { runs, bypasses, refusals }] of finer) {
      this.#at(start).bypasses += bypasses;
      for (const [ring, count] of runs) this.run(start, ring, count);
      for (const [ring, checks] of refusals)
        for (const [check, count] of checks) this.refusal(start, ring, check, count);
    }
  }

  run(time: number, ring: Ring, count = 1): void {
    const { runs } = this.#at(time);
    runs.set(ring, (runs.get(ring) ?? 0) + count);
  }

  refusal(time: number, ring: Ring, check: string, count = 1): void {
    const checks = entryOf(this.#at(time).refusals, ring, () => new Map<string, number>());
    checks.set(check, (checks.get(check) ?? 0) + count);
  }

  bypass(time: number): void {
    this.#at(time).bypasses += 1;
  }

  #at(time: number): Counts {
    return entryOf(this.#buckets, this.#startOf(time), noCounts);
  }

  #startOf(time: number): number {
    const { ms, origin } = this.#unit;
    return Math.floor((time - origin) / ms) * ms + origin;
  }

  figures(): Timeline {
    // One event from a machine with a wrong clock must not make thousands of empty weeks.
    if (this.last - this.first <= MOST_FILLED_SPAN) {
      for (let at = this.#startOf(this.first); at <= this.last; at += this.#unit.ms) this.#at(at);
    }
    const buckets = [...this.#buckets].sort(([a], [b]) => a - b).map(bucketOf);
    return { unit: this.#unit.name, buckets };
  }
}

function noCounts(): Counts {
  return { runs: new Map(), bypasses: 0, refusals: new Map() };
}

function bucketOf([start, { runs, bypasses, refusals }]: [number, Counts]): Bucket {
  const pairs = RINGS.flatMap((ring) =>
    [...(refusals.get(ring) ?? [])].map(([check, count]) => ({ check, ring, count })),
  );
  return {
    start: iso(start),
    runs: Object.fromEntries(runs),
    bypasses,
    refusals: pairs.sort((a, b) => byText(a.check, b.check)),
  };
}
