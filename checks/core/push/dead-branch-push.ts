import {
  type BuiltinCheck,
  type CheckContext,
  defineCheck,
  type Finding,
  nameMatcher,
  type OptionValues,
  type PullRequest,
} from "../../kit/index.js";
import { branchOf } from "../shared/advice.js";
import { freshName, protectedBranchesOption, releaseBranchOption } from "../shared/branches.js";

type Options = {
  protectedBranches: typeof protectedBranchesOption;
  releaseBranch: typeof releaseBranchOption;
};
type Context = CheckContext<OptionValues<Options>>;

/** These outlive their pull requests. A fork's `main` is one, whatever the default branch is called. */
const LONG_LIVED = ["main", "master", "develop"];

export const deadBranchPush: BuiltinCheck<Options> = defineCheck({
  name: "dead-branch-push",
  summary: "Refuses a push to a branch whose pull request is already merged or closed.",
  why: "Git takes such a push without complaint, and the commits then never reach the default branch.",
  details: `The check asks the forge for the branch's newest pull request, in one request. It fails when that is merged or closed and the branch carries on from its last commit. A name that is used again for fresh work passes.

These pass with no request:

- the default branch, \`main\`, \`master\`, \`develop\`, \`baseBranches\`, \`protectedBranches\` and \`releaseBranch\`;
- a merge queue's branch, a tag, a deletion, and a detached \`HEAD\` with no \`BRANCH\`;
- a branch with no commit beyond its base;
- a run that is about a pull request: \`vinaya pr\`, or one with \`PR_NUMBER\` that is no push;
- a repository with no forge.

When the forge does not answer, or needs a token and has none, the check warns. A push waits less than 2 seconds for it.`,
  codes: {
    "branch-finished": {
      meaning: "The branch's pull request is merged or closed.",
      cure: "Push the commits under a new name and open a pull request from it, or reopen the closed one.",
    },
    "branch-lookup-failed": {
      meaning: "A warning: the forge did not answer, so the branch's pull request is unknown.",
      cure: "Restore the connection, give a token, or switch the check off.",
    },
  },
  options: { protectedBranches: protectedBranchesOption, releaseBranch: releaseBranchOption },
  env: ["BRANCH", "VINAYA_PUSH_REFS"],
  usesForge: "optional",
  scope: "full",
  timeoutMs: 30_000,

  async run(context): Promise<Finding<"branch-finished" | "branch-lookup-failed">[]> {
    const { branch, head } = context;
    if (branch === undefined || head === undefined || !mayBeFinished(branch, context)) return [];
    const newest = await context.forge.newestPullRequestFor(branch);
    if (!newest.ok) {
      const { code, message, hint } = newest.problem;
      if (code === "forge-none") return [];
      return [
        {
          code: "branch-lookup-failed",
          severity: "warning",
          message,
          hint: `${hint} To do without this check, put \`dead-branch-push: false\` under \`checks\` in the config.`,
        },
      ];
    }
    const pull = newest.value;
    if (pull === undefined || pull.state === "open" || !(await carriesOn(pull, context))) return [];

    const name = freshName(head);
    const source = context.pushed === undefined ? branch : branchOf(context.pushed[0]?.localRef ?? "");
    const isCheckedOut = source !== undefined && source === context.checkedOutBranch;
    const reopen = pull.state === "closed" ? `Reopen ${pull.url}, or send` : "Send";
    return [
      {
        code: "branch-finished",
        message: `Pull request #${pull.number} from ${branch} is ${pull.state}, so commits on that branch go no further.`,
        hint: `${reopen} the commits as a new branch and open a pull request from it. For the new branch, run: ${isCheckedOut ? `git switch -c ${name}` : `git branch ${name} ${head}`} && git push -u origin ${name}`,
      },
    ];
  },
});

function mayBeFinished(branch: string, context: Context): boolean {
  const { pushed, options, baseBranches = [] } = context;
  if (context.stage === "write" || context.base?.id === context.head) return false;
  if (pushed ? !pushed.some(({ remoteRef }) => branchOf(remoteRef)) : context.prNumber !== undefined)
    return false;
  if ([...LONG_LIVED, context.defaultBranch, options.releaseBranch].includes(branch)) return false;
  if (branch.startsWith("gh-readonly-queue/")) return false;
  return !nameMatcher([...baseBranches, ...(options.protectedBranches ?? [])])(branch);
}

async function carriesOn({ headSha }: PullRequest, context: Context): Promise<boolean> {
  // A job may start only after the commit that it judges was merged.
  if (context.stage === "ci" && headSha === context.head) return false;
  // After a merge commit, every later branch descends from that head too, but only by way of the base.
  const own = await context.commits();
  if (own === undefined) return context.descendsFrom(headSha);
  return own.some(({ id, parents }) => id === headSha || parents.includes(headSha));
}
