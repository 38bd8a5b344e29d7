import { setTimeout as sleep } from "node:timers/promises";
import { failure, type Outcome, ok, type Problem, type PullRequest } from "../../../../checks/kit/index.js";
import { readCommit } from "../git/history.js";
import { defaultBranchWithout } from "./default-branch.js";
import { quoted } from "./markdown.js";
import { DRY_RUN, findReports, type Label, openReport, type Report } from "./report-issue.js";
import { trunkSetting } from "./trunk.js";
import { type AuditContext, type AuditResult, notRun, type Remarks } from "./types.js";

const TRIES = 6;
const LABEL: Label = {
  name: "vinaya/direct-main-push",
  color: "b60205",
  description: "A commit reached the default branch without a pull request",
};
const TOO_NEW =
  "audits.directPush: false does not hold yet, because the branch did not have it before this change.";

export async function directPush(context: AuditContext): Promise<AuditResult> {
  const { commit: sha } = context;
  const short = sha.slice(0, 12);
  const unknown = (problem: Problem): AuditResult => ({
    data: { sha, verdict: "unknown" },
    summary: `could not tell how ${short} got here`,
    findings: [],
    notes: [],
    problems: [problem],
    exitCode: 1,
  });

  const setting = await trunkSetting(context);
  if (setting.ok && setting.value === "off") return notRun("audits.directPush is false");
  const merged = await findMerged(context);
  if (!merged.ok) return unknown(merged.problem);
  if (merged.value !== undefined) {
    const { number, url } = merged.value;
    const data = { sha, verdict: "legitimate", mergedPrNumber: number };
    return {
      data,
      summary: `${short} came through ${url}`,
      findings: [],
      notes: [],
      problems: [],
      exitCode: 0,
    };
  }
  if (!setting.ok) return unknown(setting.problem);

  const { notes, problems } = context.dryRun ? DRY_RUN : await report(context);
  return {
    data: { sha, verdict: "direct-push" },
    summary: `${short} was pushed directly`,
    findings: [`No merged pull request holds ${sha}.`],
    notes: [...(setting.value === "too-new" ? [TOO_NEW] : []), ...notes],
    problems,
    exitCode: 1,
  };
}

/** The forge links a commit to its pull request some time after the merge. */
async function findMerged(context: AuditContext): Promise<Outcome<PullRequest | undefined>> {
  const { forge, commit, pollMs } = context;
  for (let tries = 1; ; tries += 1) {
    const pulls = await forge.pullRequestsOfCommit(commit);
    if (!pulls.ok) return pulls;
    const merged = pulls.value.find(({ state }) => state === "merged");
    if (merged !== undefined || tries === TRIES) return ok(merged);
    if (tries === 1) {
      const branch = await defaultBranchWithout(context);
      if (branch !== undefined) {
        return failure(
          "audit-off-branch",
          `${commit} is not on ${branch}, as far as this clone knows.`,
          `Run git fetch, then name a commit of ${branch} with --sha.`,
        );
      }
      context.announce(
        `Waiting up to ${Math.ceil(((TRIES - 1) * pollMs) / 1000)} s for the forge to link a pull request.`,
      );
    }
    await sleep(pollMs);
  }
}

async function report({ repo, forge, commit }: AuditContext): Promise<Remarks> {
  const subject = (await readCommit(repo, commit))?.subject;
  const issue: Report = {
    label: LABEL,
    marker: `<!-- ${LABEL.name} ${commit} -->`,
    title: `Direct push to the default branch: ${commit}`,
    text: [
      `The commit ${commit} is on the default branch, and no merged pull request holds it.`,
      ...(subject ? [quoted([subject])] : []),
      "Review it, with any commits that were pushed along with it, then close this Issue. Vinaya has reverted nothing.",
      "A team that means to commit to this branch can set `audits.directPush: false` through a pull request.",
    ].join("\n\n"),
  };
  const earlier = await findReports(forge, issue);
  if (!earlier.ok) return { notes: [], problems: [earlier.problem] };
  const [known] = earlier.value;
  return known === undefined
    ? openReport(forge, issue)
    : { notes: [`Already reported in ${known.url}`], problems: [] };
}
