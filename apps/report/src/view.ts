import { type Bucket, type Report, RINGS, type Ring } from "../../cli/src/report/types.js";

export interface Filter {
  check: string | undefined;
  ring: Ring | undefined;
  /** The first and the last bucket of the timeline, by position. */
  time: { from: number; to: number } | undefined;
}

export type Dimension = keyof Filter;

/** The report as the filter leaves it. */
export interface View {
  report: Report;
  filter: Filter;
  rings: readonly Ring[];
  /** Those of the chosen time, with the refusals of the chosen check and ring. */
  buckets: Bucket[];
  hasCheck(name: string | null): boolean;
  /** Where a moment lies in `buckets`, or -1 if it is outside them. */
  bucketAt(at: string): number;
}

export function viewOf(report: Report, filter: Filter): View {
  const all = report.timeline.buckets;
  const { from, to } = filter.time ?? { from: 0, to: all.length - 1 };
  const rings = filter.ring === undefined ? RINGS : [filter.ring];
  const hasCheck = (name: string | null): boolean => filter.check === undefined || name === filter.check;
  const buckets = all.slice(from, to + 1).map((bucket) => ({
    ...bucket,
    refusals: bucket.refusals.filter(({ check, ring }) => hasCheck(check) && rings.includes(ring)),
  }));
  const bucketAt = (at: string): number => {
    const position = all.findLastIndex(({ start }) => Date.parse(start) <= Date.parse(at));
    return position < from || position > to ? -1 : position - from;
  };
  return { report, filter, rings, buckets, hasCheck, bucketAt };
}

export function sum<T>(items: readonly T[], amountOf: (item: T) => number): number {
  return items.reduce((total, item) => total + amountOf(item), 0);
}
