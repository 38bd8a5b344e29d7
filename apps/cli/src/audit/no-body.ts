import { type Commit, counted } from "../../../../checks/kit/index.js";
import { withDiscipline } from "../discipline/judge-history.js";
import { diffSizes } from "../git/diff.js";
import { walkLog } from "../git/walk.js";
import { cutShort, historyOf } from "./scope.js";
import { type AuditContext, type AuditResult, notRun } from "./types.js";

export async function noBody(context: AuditContext): Promise<AuditResult> {
  const { repo, policy, excludeTrivial } = context;
  const history = await historyOf(context);
  if (!history.ok) return notRun("there is no such branch", [history.problem], 2);
  const bare: Commit[] = [];
  let scanned = 0;
  for await (const commit of walkLog(repo, [history.value.tip, ...history.value.limits])) {
    scanned++;
    if (!commit.message.trim().includes("\n")) bare.push(commit);
  }
  const sizes = await diffSizes(
    repo,
    bare.map(({ id, parents }) => [id, ...parents.slice(0, 1)]),
  );
  const { trivialFiles, trivialInsertions } = withDiscipline(policy).packOptions["commit-discipline"] ?? {};
  const all = bare.map(({ id, message }, at) => {
    const { files = 0, insertions = 0 } = sizes[at] ?? {};
    const trivial = files <= Number(trivialFiles) && insertions <= Number(trivialInsertions);
    return { sha: id, files, insertions, trivial, subject: message.trim() };
  });
  const findings = all.filter(({ trivial }) => !(trivial && excludeTrivial));
  const totals = { scanned, found: findings.length, filtered: all.length - findings.length };
  return {
    data: { ...totals, findings },
    summary: `${counted(totals.scanned, "commit")} scanned, ${totals.found} found with no body, ${totals.filtered} filtered as trivial`,
    findings: findings.map(
      ({ sha, insertions, trivial, subject }) =>
        `${sha.slice(0, 12)} +${insertions}${trivial ? " (trivial)" : ""} ${subject}`,
    ),
    notes: [],
    problems: cutShort(repo),
    exitCode: 0,
  };
}
