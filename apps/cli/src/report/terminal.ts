import { shortList } from "../../../../checks/kit/index.js";
import type { Colors } from "../output/print.js";
import { asTyped, plain } from "../output/text.js";
import { ENOUGH_RUNS } from "./actions.js";
import { amount, lasting, number } from "./amounts.js";
import { type PolicyChange, type Report, RING_TITLES, type Totals } from "./types.js";

const MOST_ROWS = 10;
const MOST_BARS = 52;
const BARS = "▁▂▃▄▅▆▇█";

/** Text from the log stays on its line. */
const line = (text: string): string => plain(text).replace(/[\t\n]/g, " ");
const time = (ms: number | null): string => (ms === null ? "-" : lasting(ms));
const minute = (at: string): string => at.slice(0, 16).replace("T", " ");

export function renderTerminal(report: Report, { bold, cyan }: Colors): string {
  const { span, totals, repos } = report;
  if (span === null)
    return asTyped("There are no events to report on. Each run logs some; to make one: vinaya check --all");
  const sections: [string, string[]][] = [
    ["Worth acting on", actions(report, cyan)],
    ["Refusals by ring", rings(report)],
    ["Checks", checks(report)],
    ["Time", times(report)],
    ["Flaky checks", flaky(report)],
    ["Bypasses", bypasses(report)],
    ["Who is refused, or goes round", who(report)],
    ["Never fired", neverFired(report)],
    ["Policy changes", policyChanges(report)],
  ];
  const where = repos.length > 0 ? ` in ${line(shortList(repos))}` : "";
  return [
    `${amount(totals.runs, "run")}${where}, ${minute(span.from)} to ${minute(span.to)} UTC: ${number(totals.refusedRuns)} refused, ${amount(totals.bypasses, "bypass", "bypasses")}.`,
    ...sections.map(([title, lines]) =>
      [bold(title), ...(lines.length > 0 ? lines : ["None."])].join("\n  "),
    ),
  ].join("\n\n");
}

/** The first row is the heading. The first `words` columns are set left, and the figures right. */
function table([head = [], ...body]: (string | number)[][], words = 1): string[] {
  if (body.length === 0) return [];
  const rows = [head, ...body].map((row) =>
    row.map((cell) => (typeof cell === "number" ? number(cell) : line(cell))),
  );
  const widths = head.map((_, at) =>
    rows.reduce((most, row) => Math.max(most, Math.min(60, row[at]?.length ?? 0)), 0),
  );
  const set = (cell: string, at: number): string => cell[at < words ? "padEnd" : "padStart"](widths[at] ?? 0);
  return rows.map((row) => row.map(set).join("  ").trimEnd());
}

function andMore(count: number): string[] {
  return count > 0 ? [`And ${number(count)} more.`] : [];
}

function actions({ actions, enoughData }: Report, cyan: Colors["cyan"]): string[] {
  if (!enoughData) return [`It is too early to say: advice needs ${ENOUGH_RUNS} runs.`];
  if (actions.length === 0) return ["Nothing stands out."];
  return actions.flatMap(({ title, evidence, advice, command }, at) => [
    line(`${at + 1}. ${title}`),
    line(`   ${evidence}`),
    line(`   ${advice}`),
    `     ${cyan(line(asTyped(command)))}`,
  ]);
}

function rings({ rings, timeline: { unit, buckets } }: Report): string[] {
  const shown = buckets.slice(-MOST_BARS);
  const counts = rings.map(({ ring }) =>
    shown.map(({ refusals }) => refusals.reduce((sum, one) => sum + (one.ring === ring ? one.count : 0), 0)),
  );
  const most = Math.max(...counts.flat());
  const bar = (count: number): string => BARS[Math.ceil((count / most) * BARS.length) - 1] ?? "·";
  const trends = [
    `by ${unit}, from ${minute(shown[0]?.start ?? "")}`,
    ...counts.map((row) => row.map(bar).join("")),
  ];
  const rows = rings.map(({ ring, runs, refusedRuns, refusals }) => [
    RING_TITLES[ring],
    runs,
    refusedRuns,
    refusals,
  ]);
  const lines = table([["", "runs", "refused", "refusals"], ...rows]);
  return shown.length < 2 ? lines : lines.map((text, at) => `${text}  ${trends[at]}`);
}

function checks({ checks }: Report): string[] {
  return table([
    ["", "runs", "refusals", "advisory", "cached", "median", "p95", "to next pass"],
    ...checks
      .filter(({ runs }) => runs > 0)
      .map(({ name, inPolicy, runs, refusals, advisory, cached, medianMs, p95Ms, recovery }) => [
        ...[inPolicy === false ? `${name} (gone)` : name, runs, refusals, advisory, cached],
        ...[medianMs, p95Ms, recovery.medianMs].map(time),
      ]),
  ]);
}

function times({ totals, cache, recovery: { recovered, open, medianMs, p95Ms } }: Report): string[] {
  const spread = `median ${time(medianMs)}, p95 ${time(p95Ms)}, over ${amount(recovered, "case")}`;
  return [
    `The runs took ${lasting(totals.durationMs)}.`,
    `The cache gave ${number(cache.hits)} of ${amount(cache.results, "result")}, and saved an estimated ${lasting(cache.savedMs)}.`,
    `From a refusal to the next pass: ${recovered > 0 ? spread : "no case yet"}; ${number(open)} still open.`,
  ];
}

function flaky({ flaky }: Report): string[] {
  return flaky.map(({ check, inputs, latest: { at, branch } }) =>
    line(
      `${check} passed and failed ${amount(inputs, "input")}; last failed ${minute(at)}${branch === null ? "" : ` on ${branch}`}`,
    ),
  );
}

function bypasses({ bypasses: { kinds } }: Report): string[] {
  const rows = kinds.items
    .slice(0, MOST_ROWS)
    .map(({ reason, check, last, count }) => [reason, check ?? "-", minute(last), count]);
  return [
    ...table([["", "check", "last", "times"], ...rows], 3),
    ...andMore(kinds.items.length - rows.length + kinds.more),
  ];
}

function who({ who: { branches, roles, hosts, actors } }: Report): string[] {
  const troubled = ({ refusedRuns, bypasses }: Totals): boolean => refusedRuns + bypasses > 0;
  const rows = Object.entries({ branch: branches, role: roles, host: hosts, actor: actors }).flatMap(
    ([what, { items }]) =>
      items
        .filter(troubled)
        .slice(0, 5)
        .map(({ name, runs, refusedRuns, bypasses, durationMs }, at) => [
          at === 0 ? what : "",
          name,
          runs,
          refusedRuns,
          bypasses,
          lasting(durationMs),
        ]),
  );
  return table([["", "", "runs", "refused", "bypasses", "in the gate"], ...rows], 2);
}

function neverFired({ neverFired }: Report): string[] {
  if (neverFired === null) return ["Unknown, without today's policy."];
  const idle = neverFired.filter(({ runs }) => runs === 0).map(({ check }) => line(check));
  const silent = neverFired
    .filter(({ runs }) => runs > 0)
    .map(
      ({ check, runs, remarks }) =>
        `${line(check)} (${amount(runs, "run")}${remarks > 0 ? `, ${number(remarks)} with remarks` : ""})`,
    );
  return [...listed("Never refused:", silent), ...listed("Never ran:", idle)];
}

function listed(label: string, items: readonly string[]): string[] {
  const lines = items.length > 0 ? [label] : [];
  for (const item of items.map((text, at) => (at < items.length - 1 ? `${text},` : text))) {
    const last = lines.pop() ?? "";
    lines.push(...(last.length + item.length < 96 ? [`${last} ${item}`] : [last, `  ${item}`]));
  }
  return lines;
}

function policyChanges({ policyChanges: { items, more } }: Report): string[] {
  const shown = items.slice(-MOST_ROWS);
  const earlier = items.length - shown.length + more;
  return [
    ...(earlier > 0 ? [`After ${amount(earlier, "earlier change")}:`] : []),
    ...shown.map(describeChange),
  ];
}

function describeChange({ at, branch, local, detailed, added, removed, changed }: PolicyChange): string {
  const parts = Object.entries({ added, removed, changed })
    .filter(([, names]) => names.length > 0)
    .map(([verb, names]) => `${verb} ${shortList(names)}`);
  const what = parts.join("; ") || (detailed ? "settings outside the checks" : "the log does not say how");
  return line(
    `${minute(at)}${branch === null ? "" : ` on ${branch}`}${local ? ", with a local file" : ""}: ${what}`,
  );
}
