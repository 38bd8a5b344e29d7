import { counted } from "../../../../checks/kit/index.js";
import type { Colors } from "../output/print.js";
import { placeOf, renderFinding, renderFindings } from "../output/terminal.js";
import { asTyped, indent, plain } from "../output/text.js";
import type { CheckTotals, NotReplayed, Replay, ReplayedCommit, ReplayedResult } from "./types.js";

/** Commits shown under each heading without `--verbose`. */
export const MOST_SHOWN = 20;
const OUTPUT_LINES = 3;

const COLUMNS = ["refused", "advisory", "unjudged", "warned", "passed", "skipped"] as const;

const HEADINGS = {
  refused: "Would have been refused",
  unjudged: "Could not be judged",
  advisory: "Advisory failures, which refuse nothing",
  warned: "Warnings",
} as const;

const EMPTY_RANGE = `vinaya: the range holds no commit, so nothing was judged
  The older end comes first, as in main~20..main. For one commit, write 'main^!'.`;

type Listed = keyof typeof HEADINGS;

export function renderReplay(replay: Replay, colors: Colors, verbose: boolean): string {
  if (replay.totals.commits === 0) return EMPTY_RANGE;
  const listed: Listed[] = ["refused", "unjudged", "advisory", ...(verbose ? (["warned"] as const) : [])];
  return [
    ...listed.map((verdict) => section(replay.commits, verdict, colors, verbose)),
    replay.totals.replayed > 0 ? table(replay.checks, colors) : "",
    leftOut(replay.notReplayed, colors),
    [...replay.notes.map((note) => colors.dim(`note: ${asTyped(plain(note))}`)), totals(replay, colors)].join(
      "\n",
    ),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function section(all: readonly ReplayedCommit[], verdict: Listed, colors: Colors, verbose: boolean): string {
  const commits = all
    .map((commit) => ({ ...commit, results: commit.results.filter((result) => result.verdict === verdict) }))
    .filter(({ results, problem }) => results.length > 0 || (verdict === "unjudged" && problem));
  if (commits.length === 0) return "";
  const blocks = (verbose ? commits : commits.slice(0, MOST_SHOWN)).map((commit) => {
    const { sha, subject, merge, results, problem } = commit;
    const title = `${colors.yellow(sha.slice(0, 12))} ${plain(subject)}${merge ? colors.dim(" (merge)") : ""}`;
    const lines = problem
      ? [`${plain(problem.message)}\n  ${colors.bold("fix:")} ${plain(problem.hint)}`]
      : results.map((result) => (verbose ? inFull(result, colors) : inBrief(result, colors)));
    return `${title}\n${indent(lines.join("\n"), "  ")}`;
  });
  const more = commits.length - blocks.length;
  if (more > 0) blocks.push(`… and ${counted(more, "older commit")}; --verbose shows them all`);
  return `${colors.bold(HEADINGS[verdict])}\n${indent(blocks.join("\n"), "  ")}`;
}

function inBrief({ check, verdict, findings, omitted = 0, output }: ReplayedResult, colors: Colors): string {
  const [first] = findings;
  if (first === undefined) return colors.bold(plain(check));
  const place = placeOf(first);
  const others = findings.length + omitted - 1;
  // A past commit is beyond cure, but a check that cannot judge is not.
  const what =
    verdict === "unjudged"
      ? renderFinding(first, colors)
      : `${place ? `${colors.cyan(plain(place))}: ` : ""}${plain(first.message)}`;
  const line = `${colors.bold(plain(check))}: ${what}${others > 0 ? colors.dim(` (and ${others} more)`) : ""}`;
  return [line, ...printed(output, colors).slice(-OUTPUT_LINES)].join("\n");
}

function inFull({ check, findings, omitted, output }: ReplayedResult, colors: Colors): string {
  const lines = renderFindings(findings, colors).map((text) => indent(text, "  "));
  if (omitted) lines.push(`  … and ${omitted} more`);
  return [colors.bold(plain(check)), ...printed(output, colors), ...lines].join("\n");
}

function printed(output: string | undefined, colors: Colors): string[] {
  const lines = plain(output ?? "").split("\n");
  return lines.filter((line) => line.trim() !== "").map((line) => `  ${colors.dim("│")} ${line}`);
}

function table(checks: readonly CheckTotals[], colors: Colors): string {
  const columns = COLUMNS.filter((key) => key === "refused" || checks.some((check) => check[key] > 0));
  const width = Math.max("Commits by check".length, ...checks.map(({ name }) => name.length + 2));
  const row = (name: string, cells: readonly unknown[]): string =>
    name.padEnd(width) + cells.map((cell) => String(cell).padStart(10)).join("");
  const ranked = checks.toSorted((a, b) => b.refused - a.refused || b.advisory - a.advisory);
  const rows = ranked.map((check) =>
    row(
      `  ${plain(check.name)}`,
      columns.map((key) => check[key]),
    ),
  );
  return [colors.bold(row("Commits by check", columns)), ...rows].join("\n");
}

function leftOut(checks: readonly NotReplayed[], colors: Colors): string {
  if (checks.length === 0) return "";
  const lines = [...new Set(checks.map(({ why }) => why))].map((why) => {
    const names = checks.filter((check) => check.why === why).map(({ name }) => plain(name));
    return `  ${why}: ${names.join(", ")}`;
  });
  return [colors.bold("Cannot be replayed"), ...lines].join("\n");
}

function totals({ totals, checks, stopped }: Replay, colors: Colors): string {
  const { commits, replayed, refused, unjudged, advisory, passed } = totals;
  if (checks.length === 0) return "vinaya: no check can be replayed, so nothing was judged";
  const verdict = `${refused} of ${counted(replayed, "commit")} would have been refused`;
  const cached = checks.reduce((sum, check) => sum + check.cached, 0);
  const others = [
    [unjudged, "could not be judged"],
    [advisory, "failed only advisory checks"],
    [passed, "passed"],
  ].flatMap(([count, words]) => (count === 0 ? [] : [`${count} ${words}`]));
  return [
    `vinaya: ${stopped ? `stopped after ${replayed} of ${commits}; ` : ""}`,
    refused > 0 ? colors.red(verdict) : verdict,
    others.length > 0 ? `; ${others.join(", ")}` : "",
    cached > 0 ? colors.dim(` (${counted(cached, "result")} from the cache)`) : "",
  ].join("");
}
