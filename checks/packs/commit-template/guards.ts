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

export const guards: readonly AgentGuard[] = [historyRewrite];
