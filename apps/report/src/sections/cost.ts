import type { CheckFigures } from "../../../cli/src/report/types.js";
import { card, nothing, section } from "../card.js";
import { barChart, legend, type Series } from "../charts.js";
import { type Child, el, named, tag } from "../dom.js";
import { type Column, count, duration, table, words } from "../table.js";
import type { View } from "../view.js";
import { lasting } from "../words.js";

const MOST_BARS = 6;

const NAME: Column<CheckFigures> = {
  ...words("Check", ({ name }) => name),
  cell: ({ name, inPolicy }) => el("span", {}, named(name), " ", inPolicy === false && tag("removed")),
};

export function cost(view: View): HTMLElement {
  const checks = view.report.checks
    .filter(({ name, runs }) => runs > 0 && view.hasCheck(name))
    .sort((a, b) => (b.p95Ms ?? -1) - (a.p95Ms ?? -1));
  const empty = view.filter.check === undefined ? "No check has run." : "This check has not run.";
  const times = table<CheckFigures>({
    label: "Time of each check",
    columns: [
      NAME,
      duration("Median", ({ medianMs }) => medianMs),
      duration("95th percentile", ({ p95Ms }) => p95Ms),
      duration("In all", ({ totalMs }) => totalMs),
      count("Runs", ({ runs }) => runs),
      count("Cached", ({ cached }) => cached),
      duration("Saved (est.)", ({ cached, savedMs }) => (cached > 0 ? savedMs : null)),
    ],
    rows: checks,
    empty,
  });
  const recoveries = table<CheckFigures>({
    label: "From a refusal to the next pass",
    columns: [
      NAME,
      duration("Median", ({ recovery }) => recovery.medianMs),
      duration("95th percentile", ({ recovery }) => recovery.p95Ms),
      count("Passed again", ({ recovery }) => recovery.recovered),
      count("Still open", ({ recovery }) => recovery.open),
      count("Refusals", ({ refusals }) => refusals),
      count("Without a verdict", ({ errors }) => errors),
    ],
    rows: checks
      .filter(({ refusals }) => refusals > 0)
      .sort((a, b) => (b.recovery.medianMs ?? -1) - (a.recovery.medianMs ?? -1)),
    empty: "There is no refusal to measure from.",
  });
  return section(
    "What do they cost?",
    card(
      view,
      {
        ...{ id: "times", title: "Time to run", follows: ["check"] },
        about:
          "The slowest first. One run in twenty takes longer than the 95th percentile. Cached results are not timed.",
      },
      ...(checks.length > 0 ? [...slowest(checks), times] : [nothing(empty)]),
    ),
    card(
      view,
      {
        ...{ id: "recovery", title: "From a refusal to the next pass", follows: ["check"] },
        about: "Counted from the first refusal in a row, on the same branch.",
      },
      recoveries,
    ),
  );
}

function slowest(checks: readonly CheckFigures[]): Child[] {
  const top = checks.filter(({ p95Ms }) => p95Ms !== null).slice(0, MOST_BARS);
  if (top.length === 0) return [];
  const series: Series[] = [
    { name: "Median", colour: "blue", values: top.map(({ medianMs }) => medianMs ?? 0) },
    { name: "95th percentile", colour: "orange", values: top.map(({ p95Ms }) => p95Ms ?? 0) },
  ];
  const categories = top.map(({ name }) => name);
  return [
    barChart({ label: "Time of the slowest checks", categories, series, horizontal: true, format: lasting }),
    legend(series),
  ];
}
