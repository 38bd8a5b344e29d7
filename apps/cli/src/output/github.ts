import { appendFileSync } from "node:fs";
import { backticksFor } from "../../../../checks/kit/index.js";
import type { CheckResult, GateReport, WireFinding } from "../gate/results.js";
import { type Env, hideTokens, onGitHubActions } from "../system/env.js";
import { errorCode } from "../system/files.js";
import { forReaders, withoutTokens } from "./hidden.js";
import type { Outlet } from "./outlet.js";
import { say, writeLine } from "./print.js";
import { HEADING, summaryOf } from "./summary.js";
import { plain } from "./text.js";

/** GitHub shows this many annotations of each level from one step. */
const MOST_ANNOTATIONS = 10;
/** GitHub drops a step summary of over 1 MiB whole. A character takes at most three bytes. */
const SUMMARY_CHARACTERS = 300_000;

/** Puts a report where GitHub Actions shows it: as annotations and as the step's summary. */
export function reportToActions(report: GateReport, stream: Outlet, env: Env): void {
  const results = withoutTokens(report, env).runs.flatMap((run) => run.results);
  for (const level of ["error", "warning"] as const) {
    const lists = results.map((result) => annotations(result, level));
    // Each check's first finding goes ahead of anyone's second, so that no check crowds out another.
    const ordered = [...lists.flatMap((list) => list.slice(0, 1)), ...lists.flatMap((list) => list.slice(1))];
    for (const line of ordered.slice(0, MOST_ANNOTATIONS)) writeLine(stream, line);
  }
  summarize(report, env);
}

/** On GitHub Actions, adds the report to the step's summary. */
export function summarize(report: GateReport, env: Env): void {
  if (!onGitHubActions(env)) return;
  const lists = ({ skipReason }: CheckResult): boolean => skipReason !== "other-shard";
  const summary = summaryOf(forReaders(report, env), { room: SUMMARY_CHARACTERS, lists, quote: fenced });
  appendSummary(`${HEADING}\n\n${summary}`, env);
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

/** In a fence that is longer than any run of backticks in it, text stays text. */
export function fenced(content: string): string {
  const text = plain(content);
  const fence = backticksFor(text, 3);
  return `${fence}text\n${text}\n${fence}`;
}
