import { shortList } from "../../../../checks/kit/index.js";
import type { Colors } from "../output/print.js";
import { asTyped } from "../output/text.js";
import { ENOUGH_RUNS } from "./actions.js";
import { amount, lasting, number } from "./amounts.js";
import { filled, line, prose, table } from "./layout.js";
import { type PolicyChange, type Report, RING_TITLES, type Totals } from "./types.js";
import { unseenBypasses } from "./unseen.js";

const MOST_ROWS = 10;
const WIDEST_LIST = 96;
const MOST_BARS = 52;
const BARS = "▁▂▃▄▅▆▇█";

const time = (ms: number | null): string => (ms === null ? "-" : lasting(ms));
const minute = (at: string): string => at.slice(0, 16).replace("T", " ");

/** `narrowed` says that a filter was given, and `width` is the terminal's. */
export function renderTerminal(
  report: Report,
  { bold, cyan }: Colors,
  { narrowed, width }: { narrowed: boolean; width: number },
): string {
  const { span, totals, repos } = report;
  if (span === null) {
    return narrowed
      ? "No event matches these filters. See whether a name is misspelt, or leave one out."
      : asTyped("There are no events to report on. Each run logs some; to make one: vinaya check --all");
  }
  const room = width - 2;
  const wrapped = (texts: string[]): string[] => texts.flatMap((text) => prose(text, room));
  const sections: [string, string[]][] = [
    ["Worth acting on", actions(report, cyan, room)],
    ["Refusals by ring", rings(report, room)],
    ["Checks", checks(report, room)],
    ["Time", wrapped(times(report))],
    ["Flaky checks", wrapped(flaky(report))],
    ["Bypasses", bypasses(report, room)],
    ["Who is refused, or goes round", who(report, room)],
    ["Never fired", neverFired(report, room)],
    ["Policy changes", wrapped(policyChanges(report))],
  ];
  const where = repos.length > 0 ? ` in ${line(shortList(repos))}` : "";
  return [
    prose(
      `${amount(totals.runs, "run")}${where}, ${minute(span.from)} to ${minute(span.to)} UTC: ${number(totals.refusedRuns)} refused, ${amount(totals.bypasses, "bypass", "bypasses")} logged.`,
      width,
      "",
    ).join("\n"),
    ...sections.map(([title, lines]) =>
      [bold(title), ...(lines.length > 0 ? lines : ["None."])].join("\n  "),
    ),
  ].join("\n\n");
}

function andMore(count: number): string[] {
  return count > 0 ? [`And ${number(count)} more.`] : [];
}

function actions({ actions, enoughData }: Report, cyan: Colors["cyan"], width: number): string[] {
  if (!enoughData) return prose(`It is too early to say: advice needs ${ENOUGH_RUNS} runs.`, width);
  if (actions.length === 0) return ["Nothing stands out."];
  return actions.flatMap(({ title, evidence, advice, command }, at) => [
    ...[`${at + 1}. ${title}`, `   ${evidence}`, `   ${advice}`].flatMap((text) => prose(text, width, "   ")),
    `     ${cyan(line(asTyped(command)))}`,
  ]);
}

function rings({ rings, timeline: { unit, buckets } }: Report, width: number): string[] {
  const rows = rings.map(({ ring, runs, refusedRuns, refusals }) => [
    RING_TITLES[ring],
    runs,
    refusedRuns,
    refusals,
  ]);
  const lines = table([["", "runs", "refused", "refusals"], ...rows], width);
  const room = width - (lines[0]?.length ?? 0) - 2;
  const shown = buckets.slice(-Math.min(MOST_BARS, room));
  const heading = `by ${unit}, from ${minute(shown[0]?.start ?? "")}`;
  if (shown.length < 2 || heading.length > room) return lines;
  const counts = rings.map(({ ring }) =>
    shown.map(({ refusals }) => refusals.reduce((sum, one) => sum + (one.ring === ring ? one.count : 0), 0)),
  );
  const most = Math.max(...counts.flat());
  const bar = (count: number): string => BARS[Math.ceil((count / most) * BARS.length) - 1] ?? "·";
  const trends = [heading, ...counts.map((row) => row.map(bar).join(""))];
  return lines.map((text, at) => `${text}  ${trends[at]}`);
}

function checks({ checks }: Report, width: number): string[] {
  return table(
    [
      ["", "runs", "refusals", "advisory", "cached", "median", "p95", "to next pass"],
      ...checks
        .filter(({ runs }) => runs > 0)
        .map(({ name, inPolicy, runs, refusals, advisory, cached, medianMs, p95Ms, recovery }) => [
          ...[inPolicy === false ? `${name} (gone)` : name, runs, refusals, advisory, cached],
          ...[medianMs, p95Ms, recovery.medianMs].map(time),
        ]),
    ],
    width,
  );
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
  return flaky.map(
    ({ check, inputs, latest: { at, branch } }) =>
      `${check} passed and failed ${amount(inputs, "input")}; last failed ${minute(at)}${branch === null ? "" : ` on ${branch}`}`,
  );
}

function bypasses({ bypasses }: Report, width: number): string[] {
  const { kinds } = bypasses;
  const rows = kinds.items
    .slice(0, MOST_ROWS)
    .map(({ reason, check, last, count }) => [reason, check ?? "-", minute(last), count]);
  return [
    ...(rows.length > 0 ? table([["", "check", "last", "times"], ...rows], width, 3) : ["None logged."]),
    ...andMore(kinds.items.length - rows.length + kinds.more),
    ...prose(unseenBypasses(bypasses), Math.min(width, WIDEST_LIST), ""),
  ];
}

function who({ who: { branches, roles, hosts, actors } }: Report, width: number): string[] {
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
  return table([["", "", "runs", "refused", "bypasses", "in the gate"], ...rows], width, 2);
}

function neverFired({ neverFired }: Report, width: number): string[] {
  if (neverFired === null) return ["Unknown, without today's policy."];
  const idle = neverFired.filter(({ runs }) => runs === 0).map(({ check }) => line(check));
  const silent = neverFired
    .filter(({ runs }) => runs > 0)
    .map(
      ({ check, runs, remarks }) =>
        `${line(check)} (${amount(runs, "run")}${remarks > 0 ? `, ${number(remarks)} with remarks` : ""})`,
    );
  return [...listed("Never refused:", silent, width), ...listed("Never ran:", idle, width)];
}

function listed(label: string, items: readonly string[], width: number): string[] {
  const pieces = items.map((text, at) => (at < items.length - 1 ? `${text},` : text));
  return items.length > 0 ? filled([label, ...pieces], Math.min(width, WIDEST_LIST)) : [];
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
  return `${minute(at)}${branch === null ? "" : ` on ${branch}`}${local ? ", with a local file" : ""}: ${what}`;
}
