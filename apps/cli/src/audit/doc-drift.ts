import { counted, type Issue, type Problem } from "../../../../checks/kit/index.js";
import type { ForgeClient, IssueEdit } from "../forge/port.js";
import { bindingDrift, type Drift } from "./bindings.js";
import { claimDrift } from "./claims.js";
import { defaultBranchWithout } from "./default-branch.js";
import { quoted } from "./markdown.js";
import { bodyOf, DRY_RUN, findReports, type Label, openReport, type Report } from "./report-issue.js";
import { type AuditContext, type AuditResult, notRun, type Remarks } from "./types.js";

const LABEL: Label = {
  name: "vinaya/doc-drift",
  color: "fbca04",
  description: "Docs that no longer match the code",
};

const noted = (note: string): Remarks => ({ notes: [note], problems: [] });

export async function docDrift(context: AuditContext): Promise<AuditResult> {
  const bindings = await bindingDrift(context);
  const claims = await claimDrift(context);
  if (claims.stoppedWith !== undefined) return notRun("it was interrupted", [], claims.stoppedWith);
  const findings = [...bindings.findings, ...claims.findings];
  const gaps = [...bindings.problems, ...claims.problems];
  const lines = findings.map(lineOf);
  const written = context.dryRun ? DRY_RUN : await keepIssue(context, lines, gaps);
  return {
    data: { findings },
    summary: `${counted(findings.length, "finding")}${gaps.length > 0 ? ", but not everything could be judged" : ""}`,
    findings: lines,
    notes: [...written.notes],
    problems: [...gaps, ...written.problems],
    exitCode: 0,
  };
}

function lineOf({ kind, file, line, message }: Drift): string {
  return `${kind}: ${file === null ? "" : `${file}${line === null ? "" : `:${line}`}: `}${message}`;
}

/** Holds no date or commit, so that the same findings cost no write. */
function reportOf(lines: readonly string[], gaps: readonly Problem[]): Report {
  const caveat = ["There may be more, because:", quoted(gaps.map(({ message }) => message))];
  const text = [
    `The docs have drifted from the code: ${counted(lines.length, "finding")}.`,
    quoted(lines),
    ...(gaps.length > 0 ? caveat : []),
    "`vinaya audit doc-drift --dry-run` lists them all. Each audit rewrites this Issue, and closes it once nothing is left.",
  ].join("\n\n");
  return {
    label: LABEL,
    marker: `<!-- ${LABEL.name} -->`,
    title: "Vinaya found docs that have drifted",
    text,
  };
}

async function keepIssue(
  context: AuditContext,
  lines: readonly string[],
  gaps: readonly Problem[],
): Promise<Remarks> {
  const { forge } = context;
  // An audit that could not see everything does not know that nothing is left.
  if (lines.length === 0 && gaps.length > 0) return noted("No Issue was closed.");
  const report = reportOf(lines, gaps);
  const [branch, earlier] = await Promise.all([defaultBranchWithout(context), findReports(forge, report)]);
  if (branch !== undefined) return noted(`No Issue was written, because HEAD is not on ${branch}.`);
  if (!earlier.ok) {
    const { problem } = earlier;
    return problem.code === "forge-none"
      ? noted("No Issue is kept, because there is no forge.")
      : { notes: [], problems: [problem] };
  }

  const open = earlier.value.filter(({ state }) => state === "open");
  if (lines.length === 0) return edit(forge, open, { state: "closed" }, "Closed");
  const issue = open[0] ?? earlier.value[0];
  if (issue === undefined) return openReport(forge, report);
  const body = bodyOf(report);
  if (issue.state === "open" && issue.body === body) return noted(`Already reported in ${issue.url}`);
  return edit(forge, [issue], { body, state: "open" }, issue.state === "open" ? "Updated" : "Reopened");
}

async function edit(
  forge: ForgeClient,
  issues: readonly Issue[],
  change: IssueEdit,
  did: string,
): Promise<Remarks> {
  const remarks: Remarks = { notes: [], problems: [] };
  for (const { number, url } of issues) {
    const updated = await forge.updateIssue(number, change);
    if (updated.ok) remarks.notes.push(`${did} ${url}`);
    else remarks.problems.push(updated.problem);
  }
  return remarks;
}
