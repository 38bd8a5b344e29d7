import { hasName } from "../../../../checks/formats/names.js";
import { counted, type Outcome, ok, type Problem, type PullRequest } from "../../../../checks/kit/index.js";
import type { ForgeClient } from "../forge/port.js";
import { type BranchTip, remoteBranches } from "../git/dates.js";
import type { Repo } from "../git/repo.js";
import { quoted } from "./markdown.js";
import { DRY_RUN, type Label } from "./report-issue.js";
import type { AuditContext, AuditResult, Remarks } from "./types.js";

const LABEL: Label = {
  name: "vinaya/dead-branch-push",
  color: "d93f0b",
  description: "Its branch got commits after it was merged or closed",
};

interface DeadBranch {
  tip: BranchTip;
  pull: PullRequest;
  resolvedAt: string;
}

const dated = (time: number): string => new Date(time).toISOString().replace(".000", "");

export async function deadBranches({ repo, forge, dryRun }: AuditContext): Promise<AuditResult> {
  const tips = await remoteBranches(repo, "origin", "task");
  const answers = await Promise.all(tips.map((tip) => examine(forge, tip)));
  const dead = answers.flatMap((answer) => (answer.ok && answer.value) || []);
  const failed = answers.flatMap((answer) => (answer.ok ? [] : [answer.problem]));
  const scanned = tips.length - failed.length;
  const written = dryRun && dead.length > 0 ? DRY_RUN : await flag(forge, dead);
  const findings = dead.map(({ tip, pull, resolvedAt }) => ({
    branch: tip.branch,
    prNumber: pull.number,
    prState: pull.state,
    resolvedAt,
    latestCommitAt: dated(tip.committedAt),
  }));
  const unasked = failed.length > 0 ? `, and ${failed.length} more could not be looked up` : "";
  return {
    data: { scanned, findings },
    summary: `${counted(dead.length, "finding")} in ${scanned} task ${scanned === 1 ? "branch" : "branches"}${unasked}`,
    findings: dead.map(
      ({ tip, pull, resolvedAt }) =>
        `${tip.branch} has a commit of ${dated(tip.committedAt)}, but ${pull.url} was ${pull.state} at ${resolvedAt}.`,
    ),
    notes: [...written.notes],
    problems: firstOfEachCode([...unseenBranches(repo), ...failed, ...written.problems]),
    exitCode: 0,
  };
}

async function examine(forge: ForgeClient, tip: BranchTip): Promise<Outcome<DeadBranch | undefined>> {
  const newest = await forge.newestPullRequestFor(tip.branch);
  if (!newest.ok) return newest;
  const pull = newest.value;
  if (pull?.endedAt === undefined || pull.state === "open" || tip.committedAt <= Date.parse(pull.endedAt)) {
    return ok(undefined);
  }
  // A clone keeps a deleted branch until it is pruned.
  const live = await forge.branchTip(tip.branch);
  if (!live.ok) return live;
  return ok(live.value === undefined ? undefined : { tip, pull, resolvedAt: pull.endedAt });
}

async function flag(forge: ForgeClient, dead: readonly DeadBranch[]): Promise<Remarks> {
  const remarks: Remarks = { notes: [], problems: [] };
  const isBare = ({ labels }: PullRequest) => !hasName(labels, LABEL.name);
  const label = dead.some(({ pull }) => isBare(pull)) ? await forge.ensureLabel(LABEL) : undefined;
  if (label?.ok === false) remarks.problems.push(label.problem);
  for (const one of dead) {
    const { number, url } = one.pull;
    if (label?.ok && isBare(one.pull)) {
      const attached = await forge.attach(number, { labels: [LABEL.name], assignees: [], reviewers: [] });
      if (!attached.ok) remarks.problems.push(attached.problem);
    }
    const kept = await forge.keepComment({ on: "pull", number }, `<!-- ${LABEL.name} -->`, commentOn(one));
    if (!kept.ok) remarks.problems.push(kept.problem);
    else if (kept.value !== "unchanged") remarks.notes.push(`The comment on ${url} was ${kept.value}.`);
  }
  return remarks;
}

function commentOn({ tip, pull, resolvedAt }: DeadBranch): string {
  return [
    `This was ${pull.state} at ${resolvedAt}, but its branch has a later commit, which it will never deliver.`,
    quoted([`branch: ${tip.branch}`, `commit: ${tip.commit}`, `committed: ${dated(tip.committedAt)}`]),
    "Open a new pull request for that work, or delete the branch if the work is not wanted.",
  ].join("\n\n");
}

/** A shallow or single-branch clone holds few of the branches, and would look clean. */
function unseenBranches({ shallow, config }: Repo): Problem[] {
  const fetched = config.get("remote.origin.fetch");
  if (fetched === undefined) {
    const hint = "Add the repository as the remote origin, and run: git fetch origin";
    return [{ code: "audit-branches-missing", message: "This clone has no branches of origin.", hint }];
  }
  if (!shallow && fetched.includes("*")) return [];
  const fetch = `git remote set-branches origin '*' && git fetch${shallow ? " --unshallow" : ""} origin`;
  return [
    {
      code: "audit-branches-missing",
      message: `This clone ${shallow ? "is shallow" : "follows only some branches"}, so it may lack task branches.`,
      hint: `In CI, check out the whole history. Elsewhere, run: ${fetch}`,
    },
  ];
}

/** A forge that fails for one branch fails in the same way for the rest. */
function firstOfEachCode(problems: readonly Problem[]): Problem[] {
  return problems.filter(({ code }, at) => problems.findIndex((other) => other.code === code) === at);
}
