import type { AgentGuard } from "../../kit/index.js";

const historyRewrite: AgentGuard = {
  name: "history-rewrite",
  summary: "Asks the person before an agent rewrites history.",
  why: "A rewrite can drop commits that someone has reviewed or built on. The person decides on each such command.",
  details: `These count as a rewrite:

- \`git commit\` with \`--amend\`, \`--fixup\` or \`--squash\`, and \`git merge --squash\`.
- \`git rebase\`, except with \`--continue\`, \`--abort\` or \`--quit\`.
- \`git reset\`, unless it only unstages.
- \`git filter-branch\` and \`git filter-repo\`.
- A forced push: \`--force\`, \`--force-with-lease\`, \`--mirror\` or a refspec that starts with \`+\`.

A dry run and \`--help\` do not.`,
  codes: {
    "history-rewrite": {
      meaning: "An agent's command would rewrite history.",
      cure: "Make a new commit instead, or have the person approve or run the command.",
    },
  },
  options: {
    rewrite: {
      key: "packs.commit-template.rewrite",
      type: "choice",
      choices: ["ask", "deny", "off"],
      description: "The answer to an agent's command that rewrites history.",
      default: "ask",
    },
  },
};

const commitApproval: AgentGuard = {
  name: "commit-approval",
  summary: "Asks the person before an agent commits, under `approval: ask`.",
  why: "The person sees each commit before it exists, and an agent cannot give that approval to itself.",
  details: `The agent hook asks about \`git commit\`, \`vinaya commit --yes\`, \`vinaya commit grant\` and a write to the grant's file. It asks nothing about a dry run, a commit that concludes a merge, or a checkout that has a grant.`,
  codes: {
    "commit-approval": {
      meaning: "An agent's command would commit, or approve commits, in the person's place.",
      cure: "Have the person approve it. They end the questions for a checkout with `vinaya commit grant`.",
    },
  },
  options: {
    approval: {
      key: "packs.commit-template.approval",
      type: "choice",
      choices: ["none", "ask"],
      description: "Whether a person approves each `vinaya commit`, and each commit of an agent.",
      default: "none",
    },
  },
};

export const guards: readonly AgentGuard[] = [historyRewrite, commitApproval];
