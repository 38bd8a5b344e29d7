import { appendFileSync } from "node:fs";
import type { CheckResult, GateReport, WireFinding } from "../gate/results.js";
import { type Env, hideTokens } from "../system/env.js";
import { errorCode } from "../system/files.js";
import type { Outlet } from "./outlet.js";
import { palette, say, writeLine } from "./print.js";
import { needsAttention, placeOf, stateOf, totals } from "./terminal.js";
import { plain } from "./text.js";

/** GitHub shows this many annotations of each level from one step. */
const MOST_ANNOTATIONS = 10;
/** GitHub drops a step summary of over 1 MiB whole. A character takes at most three bytes. */
const SUMMARY_CHARACTERS = 300_000;
const DETAIL_CHARACTERS = 20_000;

/** Puts a report where GitHub Actions shows it: as annotations and as the step's summary. */
export function reportToActions(report: GateReport, stream: Outlet, env: Env): void {
  const results = report.runs.flatMap((run) => run.results);
  for (const level of ["error", "warning"] as const) {
    const lists = results.map((result) => annotations(result, level));
    // Each check's first finding goes ahead of anyone's second, so that no check crowds out another.
    const ordered = [...lists.flatMap((list) => list.slice(0, 1)), ...lists.flatMap((list) => list.slice(1))];
    for (const line of ordered.slice(0, MOST_ANNOTATIONS)) writeLine(stream, line);
  }
  appendSummary(summary(report), env);
}

export function appendSummary(markdown: string, env: Env): void {
  if (!env.GITHUB_STEP_SUMMARY) return;
  try {
    appendFileSync(env.GITHUB_STEP_SUMMARY, `${hideTokens(markdown, env)}\n`);
  } catch (error) {
    say("stderr", `note: The step summary could not be written (${errorCode(error)}).`);
  }
}

function annotations(result: CheckResult, level: WireFinding["severity"]): string[] {
  const findings = result.errors.filter(({ severity }) => (result.refuses ? severity : "warning") === level);
  return findings.slice(0, MOST_ANNOTATIONS).map((finding) => annotation(level, result.name, finding));
}

export function annotation(level: string, title: string, finding: WireFinding): string {
  const data = (text: string): string => plain(text).replace(/[%\n]/g, encodeURIComponent);
  const properties = Object.entries({ file: finding.file, line: finding.file && finding.line, title })
    .filter(([, value]) => value)
    .map(([key, value]) => `${key}=${data(String(value)).replace(/[:,]/g, encodeURIComponent)}`);
  const message = data(`${finding.message}\n${finding.agent_recovery_prompt}`.slice(0, 4000));
  return `::${level} ${properties.join(",")}::${message}`.replaceAll("##[", "# #[");
}

function summary({ runs }: GateReport): string {
  const parts = runs.flatMap((run) => [
    "## Vinaya",
    fenced([totals(run, palette(false)), ...run.policyChanges, ...run.notes].join("\n")),
    [
      "| Check | Result |",
      "|---|---|",
      ...run.results.map((one) => `| ${asCode(one.name)} | ${stateOf(one)} |`),
    ].join("\n"),
    ...run.results
      .filter(needsAttention)
      .map((result) => `### ${asCode(result.name)}\n\n${fenced(details(result))}`),
  ]);
  let room = SUMMARY_CHARACTERS;
  const kept = parts.filter((part) => {
    room -= part.length;
    return room > 0;
  });
  return [...kept, ...(kept.length < parts.length ? ["The rest is in the job's log."] : [])].join("\n\n");
}

/** The name of a project's check holds its folder's, which may have any character. */
function asCode(name: string): string {
  if (/^[\w./:@-]+$/.test(name)) return `\`${name}\``;
  return `<code>${plain(name).replace(/[^\p{L}\p{N}]/gu, (char) => `&#${char.codePointAt(0)};`)}</code>`;
}

function details({ errors, output }: CheckResult): string {
  const findings = errors.map((finding) => {
    const place = placeOf(finding);
    return `${place ? `${place}: ` : ""}${finding.message}\n  fix: ${finding.agent_recovery_prompt}`;
  });
  const text = [...findings, output ?? ""].join("\n").trimEnd();
  return text.length > DETAIL_CHARACTERS
    ? `${text.slice(0, DETAIL_CHARACTERS)}\n… the rest is in the job's log`
    : text;
}

/** In a fence that is longer than any run of backticks in it, text stays text. */
export function fenced(content: string): string {
  const text = plain(content);
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}text\n${text}\n${fence}`;
}
