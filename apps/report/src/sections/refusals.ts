import { type Bucket, RING_TITLES, RINGS } from "../../../cli/src/report/types.js";
import { card, nothing, switcher } from "../card.js";
import { barChart, COLOURS, type Colour, legend, type Series } from "../charts.js";
import { type Child, disclosure, el } from "../dom.js";
import { count, date, table, words } from "../table.js";
import { sum, type View } from "../view.js";
import { amount, bucketName, shortened, tickName } from "../words.js";

const MOST_BARS = 8;
const NO_REFUSALS = "Nothing was refused.";

type Refusal = Bucket["refusals"][number];

/** The refusals that share a colour. */
interface Group {
  name: string;
  colour: Colour;
  has(refusal: Refusal): boolean;
}

/** A check, or a stretch of time. */
interface Holder {
  refusals: Refusal[];
}

type Refuser = Holder & { name: string };

const total = ({ refusals }: Holder, group?: Group): number =>
  sum(refusals, (one) => (group === undefined || group.has(one) ? one.count : 0));

export function refusals(view: View): HTMLElement {
  const checks = refusers(view.buckets);
  const narrowed = Object.values(view.filter).some((part) => part !== undefined);
  return card(
    view,
    {
      ...{ id: "refusals", title: "Refusals", follows: ["check", "ring", "time"] },
      about: "One for each check that stopped a run.",
    },
    checks.length === 0
      ? nothing(narrowed ? "No refusal matches these filters." : NO_REFUSALS)
      : switcher("Colour the refusals", [
          ["By check", () => figures(view, checks, checkGroups(checks))],
          ["By ring", () => figures(view, checks, ringGroups(view))],
        ]),
  );
}

function refusers(buckets: readonly Bucket[]): Refuser[] {
  const byName = new Map<string, Refuser>();
  for (const refusal of buckets.flatMap((bucket) => bucket.refusals)) {
    const refuser = byName.get(refusal.check) ?? { name: refusal.check, refusals: [] };
    refuser.refusals.push(refusal);
    byName.set(refusal.check, refuser);
  }
  return [...byName.values()].sort((a, b) => total(b) - total(a) || a.name.localeCompare(b.name, "en"));
}

function checkGroups(checks: readonly Refuser[]): Group[] {
  const first = checks.slice(0, COLOURS.length).map(({ name }) => name);
  const groups = first.map(
    (name, at): Group => ({ name, colour: COLOURS[at] ?? "grey", has: ({ check }) => check === name }),
  );
  if (checks.length === first.length) return groups;
  const rest = checks.slice(first.length);
  const name = (rest.length === 1 && rest[0]?.name) || amount(rest.length, "other check");
  return [...groups, { name, colour: "grey", has: ({ check }) => !first.includes(check) }];
}

function ringGroups({ rings }: View): Group[] {
  return rings.map((ring) => ({
    name: RING_TITLES[ring],
    colour: COLOURS[RINGS.indexOf(ring)] ?? "grey",
    has: (refusal) => refusal.ring === ring,
  }));
}

function figures(view: View, checks: readonly Refuser[], groups: readonly Group[]): Child[] {
  const { buckets, report } = view;
  const { unit } = report.timeline;
  const seriesOf = (holders: readonly Holder[]): Series[] =>
    groups.map((group) => ({ ...group, values: holders.map((holder) => total(holder, group)) }));
  const columnsOf = (some: readonly Group[]) =>
    some.map((group) => count<Holder>(shortened(group.name, 32), (holder) => total(holder, group)));
  const changed = report.policyChanges.items.map(({ at }) => view.bucketAt(at));
  const marks = [...new Set(changed)].filter((at) => at >= 0);
  const top = checks.slice(0, MOST_BARS);

  const overTime = barChart({
    label: `Refusals in each ${unit}`,
    categories: buckets.map(({ start }) => bucketName(start, unit)),
    ticks: buckets.map(({ start }) => tickName(start, unit)),
    ...{ series: seriesOf(buckets), stacked: true, marks },
  });
  const byCheck = barChart({
    label: "Refusals of each check",
    categories: top.map(({ name }) => name),
    ...{ series: seriesOf(top), stacked: true, horizontal: true },
  });
  const figure = (caption: string, chart: HTMLElement): HTMLElement =>
    el("figure", {}, el("figcaption", {}, caption), chart);
  const when = date<Bucket>(
    "When",
    ({ start }) => start,
    (start) => bucketName(start, unit),
  );
  return [
    el(
      "div",
      { class: "figures" },
      figure(`In each ${unit}`, overTime),
      figure(
        top.length < checks.length ? `The top ${top.length} of ${amount(checks.length, "check")}` : "In all",
        byCheck,
      ),
    ),
    legend(groups, marks.length > 0 && "Policy changed"),
    disclosure(
      "refusals",
      "Show as tables",
      table<Refuser>({
        label: "Refusals of each check",
        columns: [
          words("Check", ({ name }) => name),
          count("Refusals", total),
          ...columnsOf(ringGroups(view)),
        ],
        rows: checks,
        empty: NO_REFUSALS,
      }),
      table<Bucket>({
        label: "Refusals over time",
        columns: [when, count("Refusals", total), ...columnsOf(groups)],
        rows: buckets.filter((bucket) => total(bucket) > 0),
        empty: NO_REFUSALS,
      }),
    ),
  ];
}
