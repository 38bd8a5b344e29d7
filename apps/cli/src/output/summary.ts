// A report as Markdown, for the step summary and the comment. Nothing that a check or a change wrote is markup here.

import type { Problem } from "../../../../checks/kit/index.js";
import type { CheckResult, GateReport, GateRun } from "../gate/results.js";
import { palette } from "./print.js";
import { byCure, errorsFirst, needsAttention, placeOf, stateOf, totals } from "./terminal.js";
import { plain } from "./text.js";

interface Layout {
  /** The most characters in all. */
  room: number;
  /** Which checks get a row in the table. */
  lists(result: CheckResult): boolean;
  /** Sets text apart, as a block that stays text. */
  quote(text: string): string;
}

export const HEADING = "## Vinaya";

const MOST_DETAIL = 20_000;
const LEAST_DETAIL = 500;
const MOST_ROWS = 200;
const REST = "The rest is in the job's log.";

/** What goes below the heading. */
export function summaryOf({ runs, interruptedBy }: GateReport, layout: Layout): string {
  const parts = [
    ...(interruptedBy ? [`The run was interrupted by ${interruptedBy}, so there is no verdict.`] : []),
    ...runs.flatMap((run) => partsOf(run, layout)),
  ];
  let room = layout.room - REST.length;
  const kept = parts.filter(({ length }) => {
    const fits = length + 2 <= room;
    if (fits) room -= length + 2;
    return fits;
  });
  return [...kept, ...(kept.length < parts.length ? [REST] : [])].join("\n\n") || "Nothing to judge.";
}

export function unjudgedSummary({ message, hint }: Problem, quote: Layout["quote"]): string {
  return `Nothing was judged.\n\n${quote(shortened(`${message}\n${hint}`, MOST_DETAIL / 4))}`;
}

function partsOf(run: GateRun, { room, lists, quote }: Layout): string[] {
  const ranked = run.results.toSorted((a, b) => Number(b.refuses) - Number(a.refuses));
  const rows = ranked.filter(lists).map((one) => `| ${asCode(one.name)} | ${asWords(stateOf(one))} |`);
  const detailed = ranked.filter(needsAttention);
  // Each gets a share, so that no check crowds out another.
  const share = Math.min(MOST_DETAIL, Math.max(LEAST_DETAIL, Math.floor(room / 3 / detailed.length)));
  const more = rows.length > MOST_ROWS ? [`| and ${rows.length - MOST_ROWS} more | |`] : [];
  const table = ["| Check | Result |", "|---|---|", ...rows.slice(0, MOST_ROWS), ...more].join("\n");
  const opening = [totals(run, palette(false)), ...run.policyChanges, ...run.notes].join("\n");
  return [
    quote(shortened(opening, MOST_DETAIL / 4)),
    ...(rows.length > 0 ? [table] : []),
    ...detailed.map((one) => `### ${asCode(one.name)}\n\n${quote(shortened(detailsOf(one), share))}`),
  ];
}

/** The name of a project's check holds its folder's, which may have any character. */
export function asCode(name: string): string {
  if (/^[\w./:@-]+$/.test(name) && !/verdict:/i.test(name)) return `\`${name}\``;
  return `<code>${plain(name).replace(/[^\p{L}\p{N}]/gu, (char) => `&#${char.codePointAt(0)};`)}</code>`;
}

function asWords(text: string): string {
  return /^(skipped: )?[a-z ,()-]+$/.test(text) ? text : asCode(text);
}

/** A check's findings and output, as plain text. */
export function detailsOf({ errors, output }: CheckResult): string {
  const findings = byCure(errorsFirst(errors)).map(({ finding, saysCure }) => {
    const place = placeOf(finding);
    const fix = saysCure ? `\n  fix: ${finding.agent_recovery_prompt}` : "";
    return `${place ? `${place}: ` : ""}${finding.message}${fix}`;
  });
  return [...findings, output ?? ""].join("\n").trimEnd();
}

/** At most `most` characters, none of them cut in two. */
export function shortened(text: string, most: number, ending = "\n… the rest is in the job's log"): string {
  if (text.length <= most) return text;
  return text.slice(0, most - ending.length).replace(/[\uD800-\uDBFF]$/, "") + ending;
}
