import { type BuiltinCheck, defineCheck, shellWord } from "../../kit/index.js";
import { exemptAuthors, patternFault, unlessExempt } from "./shared.js";

/** What the revert and cherry-pick buttons of GitHub and GitLab name a branch, and a merge queue. */
const MADE_BY_FORGE = /^(revert-\d+-|(revert|cherry-pick)-[0-9a-f]{8}$|gh-readonly-queue\/)/;

export const prBranchName: BuiltinCheck = defineCheck({
  name: "pr-branch-name",
  summary: "Refuses a branch whose name does not match the team's pattern.",
  why: "Trackers and deployments find their work by the branch's name, and a branch cannot be renamed under an open pull request.",
  details:
    "It also runs at push, while a rename is still cheap. The default branch, the base branches, tags and the branches that a forge names itself pass. The check exists only when `branchPattern` is set.",
  codes: {
    "pr-branch-name-form": {
      meaning: "The branch's name does not match `branchPattern`.",
      cure: "Rename it with `git branch -m`, and push it under the new name.",
    },
  },
  options: {
    pattern: {
      key: "packs.pull-request.branchPattern",
      type: "string",
      description: "A regular expression that a branch's name must match.",
      fault: patternFault,
    },
    exemptAuthors,
  },
  onlyWith: "pattern",
  env: ["VINAYA_PUSH_REFS"],
  validates: "body",
  stages: ["pre-push", "ci"],
  needs: "branch",
  async run(context) {
    const { defaultBranch, pushed, options } = context;
    const branch = context.branch ?? (await context.pullRequest())?.headRef;
    const isTag = pushed?.some(({ remoteRef }) => !remoteRef.startsWith("refs/heads/"));
    if (branch === undefined || isTag || branch === defaultBranch || MADE_BY_FORGE.test(branch)) return [];
    if (new RegExp(options.pattern ?? "").test(branch)) return [];
    return unlessExempt(context, [
      {
        code: "pr-branch-name-form",
        message: `The branch name ${branch} does not match ${options.pattern}.`,
        hint: `Rename it with git branch -m ${shellWord(branch)} <new name>, and push that. An open pull request has to be opened again from it.`,
      },
    ]);
  },
});
