import type { Problem } from "../../../../checks/kit/index.js";
import type { GateReport } from "../gate/results.js";
import { printJson, printProblem, problemJson, say } from "../output/print.js";
import { printReport, reportJson } from "../output/report.js";
import { plain } from "../output/text.js";

/** How far a command got. A bare `Failure` is one too: it got nowhere. */
export interface WriteResult {
  /** The run of the checks on the text, if there was one. */
  validation?: GateReport;
  /** The run that `pr report` describes, and the block that does so. */
  evidence?: { report: GateReport; block?: string };
  written?: boolean;
  url?: string;
  notes?: string[];
  problem?: Problem;
}

/** The problems that are a "no", from us or from the forge. Any other means that nothing was judged. */
const REFUSAL = /^(forge|body|branch|pr|issue|brief|milestone|attach)-|^head-not-fetched$/;

export function mayGoOn({ validation, problem }: WriteResult): boolean {
  return problem === undefined && (validation?.exitCode ?? 0) === 0;
}

export function withNotes(notes: readonly string[], result: WriteResult): WriteResult {
  return { ...result, notes: [...notes, ...(result.notes ?? [])] };
}

export function withoutNotes(report: GateReport, drop: (note: string) => boolean): GateReport {
  const runs = report.runs.map((run) => ({ ...run, notes: run.notes.filter((note) => !drop(note)) }));
  return { ...report, runs };
}

/** Only the URL or the JSON document goes to stdout. Gives the exit code. */
export function printResult(result: WriteResult, json = false): number {
  const { validation, evidence, written = false, url, notes = [], problem } = result;
  const said = evidence?.report.runs.flatMap((run) => run.notes) ?? [];
  const judged = validation && withoutNotes(validation, (note) => said.includes(note));
  const reports = [evidence?.report, judged].filter((report) => report !== undefined);
  if (!json) for (const report of reports) printReport(report, "stderr");
  for (const note of notes) say("stderr", `note: ${plain(note)}`);
  if (json) {
    const flagged = validation && reportJson(validation).checks.filter(({ errors }) => errors.length > 0);
    printJson({
      validated: validation?.exitCode === 0,
      written,
      url,
      checks: flagged?.length ? flagged : undefined,
      evidence: evidence && { block: evidence.block, checks: reportJson(evidence.report).checks },
      error: problem && problemJson(problem),
    });
  } else if (url !== undefined) say("stdout", plain(url));
  if (problem !== undefined) return printProblem(problem, { exitCode: REFUSAL.test(problem.code) ? 1 : 2 });
  return Math.max(0, ...reports.map(({ exitCode }) => exitCode));
}
