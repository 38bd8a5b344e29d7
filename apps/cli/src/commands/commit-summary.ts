import { type SummaryRequest, summarise } from "../commit/summary.js";
import { summaryText } from "../commit/summary-text.js";
import { fromCwd } from "../git/listed-paths.js";
import { printJson, printProblem, problemJson, say } from "../output/print.js";
import { inRepo } from "./in-repo.js";

export function commitSummary({
  json = false,
  ...request
}: SummaryRequest & { json?: boolean }): Promise<number> {
  return inRepo(json, async (repo) => {
    const owned = request.owned?.map((path) => fromCwd(repo, path));
    const summary = await summarise(repo, { ...request, owned });
    if (!summary.ok) return printProblem(summary.problem, { json });
    const { findings } = summary.value;
    if (json) printJson({ ...summary.value, findings: findings.map(problemJson) });
    else {
      say("stdout", summaryText(summary.value));
      for (const finding of findings)
        printProblem({ ...finding, message: `${finding.message} (${finding.code})` });
    }
    return findings.length > 0 ? 1 : 0;
  });
}
