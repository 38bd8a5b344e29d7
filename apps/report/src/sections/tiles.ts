import { unfollowed } from "../card.js";
import { el, quiet } from "../dom.js";
import { type Dimension, sum, type View } from "../view.js";
import { amount, lasting, number, share, time } from "../words.js";

interface Tile {
  value: string;
  detail: string;
  follows: Dimension[];
}

export function tiles(view: View, refusals: number): HTMLElement {
  const { report, filter, buckets } = view;
  const check = report.checks.find(({ name }) => name === filter.check);
  const refusers = new Set(buckets.flatMap((bucket) => bucket.refusals.map((one) => one.check)));
  const {
    cached,
    runs: results,
    savedMs,
  } = check ?? { ...report.cache, cached: report.cache.hits, runs: report.cache.results };
  const { medianMs, recovered, open } = (check ?? report).recovery;

  const tile = (id: string, title: string, { value, detail, follows }: Tile): HTMLElement =>
    el(
      "div",
      { id, class: "card" },
      el("dt", {}, title),
      el("dd", {}, el("b", {}, value), quiet(detail), unfollowed(view, follows)),
    );
  return el(
    "dl",
    { class: "tiles" },
    tile("total-runs", "Runs", runs(view)),
    tile("total-refusals", "Refusals", {
      value: number(refusals),
      detail: `by ${amount(refusers.size, "check")}`,
      follows: ["check", "ring", "time"],
    }),
    tile("total-bypasses", "Bypasses", bypasses(view)),
    tile("total-saved", "Saved by the cache", {
      value: lasting(savedMs),
      detail: `estimated, from ${amount(cached, "hit")} in ${amount(results, "result")}`,
      follows: ["check"],
    }),
    tile("total-recovery", "Refusal to next pass", {
      value: time(medianMs),
      detail: `${recovered > 0 ? `median of ${number(recovered)}` : "no case yet"}; ${number(open)} still open`,
      follows: ["check"],
    }),
  );
}

function runs({ report, filter, buckets, rings }: View): Tile {
  const count = sum(buckets, (bucket) => sum(rings, (ring) => bucket.runs[ring] ?? 0));
  const { refusedRuns } = report.rings.find(({ ring }) => ring === filter.ring) ?? report.totals;
  const detail = filter.time
    ? `of ${number(report.totals.runs)} in the log`
    : `${number(refusedRuns)} refused (${share(refusedRuns, count)})`;
  return { value: number(count), detail, follows: ["ring", "time"] };
}

/** The report counts them by check, by time and by ring, but not by two at once. */
function bypasses({ report, filter, buckets }: View): Tile {
  const all = report.totals.bypasses;
  const part = (count: number | undefined, by: Dimension): Tile => ({
    value: number(count ?? 0),
    detail: `of ${number(all)} in the log`,
    follows: [by],
  });
  if (filter.check !== undefined)
    return part(report.checks.find(({ name }) => name === filter.check)?.bypasses, "check");
  if (filter.time)
    return part(
      sum(buckets, (bucket) => bucket.bypasses),
      "time",
    );
  if (filter.ring) return part(report.rings.find(({ ring }) => ring === filter.ring)?.bypasses, "ring");
  const detail = report.bypasses.seesNoVerify ? "of a hook or a check" : "logged; --no-verify may go unseen";
  return { value: number(all), detail, follows: [] };
}
