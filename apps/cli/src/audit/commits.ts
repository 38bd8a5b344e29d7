import { subjectOf } from "../../../../checks/formats/commit-message.js";
import { counted } from "../../../../checks/kit/index.js";
import { judgeHistory } from "../discipline/judge-history.js";
import { cutShort, historyOf } from "./scope.js";
import { tally, tallyLines } from "./tally.js";
import { type AuditContext, type AuditResult, notRun } from "./types.js";

export async function commits(context: AuditContext): Promise<AuditResult> {
  const history = await historyOf(context);
  if (!history.ok) return notRun("there is no such branch", [history.problem], 2);
  const judged = await judgeHistory(context, history.value.tip, history.value.limits);
  if (!judged.ok) return notRun("the commits could not be judged", [judged.problem], 2);
  const { commits, problems, stoppedWith } = judged.value;

  const rows = new Map(
    commits
      .toReversed()
      .map(({ id, message }) => [id, { sha: id, subject: subjectOf(message), findings: [] as Row[] }]),
  );
  for (const { commit = history.value.tip, check, code = check, severity, message, file, line } of judged
    .value.findings) {
    rows.get(commit)?.findings.push({ check, code, severity, message, file, line });
  }
  const found = [...rows.values()].filter(({ findings }) => findings.length > 0);
  const counts = tally(found.flatMap(({ findings }) => [...new Set(findings.map(({ code }) => code))]));
  return {
    data: { scanned: commits.length, found: found.length, counts, commits: found },
    summary: `${counted(commits.length, "commit")} scanned, ${found.length} with findings`,
    findings: found.map(({ sha, subject, findings }) => {
      const codes = findings.map(({ code, severity }) => (severity === "error" ? code : `${code} (warning)`));
      return `${sha.slice(0, 12)} ${subject}\n  ${[...new Set(codes)].join(", ")}`;
    }),
    notes: tallyLines(counts),
    problems: [...problems, ...cutShort(context.repo)],
    exitCode: stoppedWith ?? (problems.length > 0 ? 2 : 0),
  };
}

interface Row {
  check: string;
  code: string;
  severity: string;
  message: string;
  file?: string;
  line?: number;
}
