import { globFault } from "../../kit/glob.js";
import type { AgentGuard } from "../../kit/index.js";

export const protectedFiles: AgentGuard = {
  name: "protected-files",
  summary: "Asks the person before an agent changes the policy, the hooks or its own settings.",
  why: "Loosening a rule is the shortest way past it. Sometimes it is also the task, so the person decides.",
  details: `| Protected | Files |
|---|---|
| The policy | The config, all that it extends, the projects' configs, \`vinaya.local.yaml\`, \`.vinaya/\` and the generated workflows |
| The hooks | Git's hooks folder, the one that \`core.hooksPath\` names, and git's config files for the repository and the user |
| Agent settings | \`.claude/settings.json\`, \`.claude/settings.local.json\`, \`.codex/hooks.json\`, \`.codex/config.toml\` and \`.cursor/hooks.json\`, in the repository and the home folder |
| Vinaya's records | \`sessions/\`, which holds any lock, and \`receipts/\`, in \`<git-common-dir>/vinaya/\` |
| The team's own | What \`protect\` matches |

It sees the agent's edit tools, and in the shell: redirections, \`tee\`, \`sed -i\`, \`perl -i\`, \`rm\`, \`mv\`, \`cp\`, \`ln\`, \`install\`, \`touch\`, \`truncate\`, \`dd\`, \`chmod\`, \`chown\`, and \`git rm\`, \`mv\`, \`checkout\` and \`restore\` with paths. Symlinks, \`..\` and globs are followed, and removing a folder counts for all that is in it. Reading is fine.

It does not see what a script or another program writes, or a path that comes from a variable or a substitution.`,
  codes: {
    "protected-file": {
      meaning: "An agent is about to change a protected file.",
      cure: "Approve the change if you asked for it. Otherwise have the agent fix what the checks report.",
    },
  },
  options: {
    protect: {
      key: "packs.agent-guard.protect",
      type: "strings",
      description: "Globs of more files that an agent may change only after asking.",
      fault: globFault,
      default: [],
      stricter: "more",
    },
  },
};

export const ghPr: AgentGuard = {
  name: "gh-pr",
  summary: "Sends an agent's `gh pr create` and `gh pr edit` through the checks that validate a body.",
  why: "Agents reach for `gh`. They get the verdict that `vinaya pr` would give, before anyone is notified of the pull request.",
  details: `The title, the labels and the body are judged, and a refusal carries the checks' own findings. Nothing is written to the forge. The body may come from \`--body\`, \`--body-file\`, a heredoc or \`--fill\`.

For an edit, what the command leaves alone is read from the forge. If the forge cannot be reached, a body that is given is judged against the checked-out branch. An edit of only reviewers, assignees and the like is not judged. Nor is \`--web\`, where a person writes the text, or a pull request in another repository.

\`rings.ring1_forgeWriteInterception: false\` switches this off, as it does for \`vinaya pr\`.`,
  codes: {
    "pr-text-unreadable": {
      meaning: "The text of the pull request cannot be known without running the command.",
      cure: "Write the body to a file in one command, and name that file with `--body-file` in the next.",
    },
    "pr-judged-in-part": {
      meaning:
        "A warning: the text was judged without the forge's copy, or ahead of a commit in the same command.",
      cure: "Once the pull request is sent, run `vinaya pr edit --validate-only`.",
    },
  },
};

export const stopGate: AgentGuard = {
  name: "stop-gate",
  summary: "Runs the commit checks on an agent's uncommitted work when it stops, and hands back what fails.",
  why: "The agent that made a fault can fix it while it still has the context, before a person looks.",
  details: `The files on disk are judged, untracked ones included, by the checks of the pre-commit hook. No fix is applied and the index is left alone. \`main-branch-refusal\` is left out, since nothing is being committed, and so is a fixer with \`inPlace\`.

The agent is sent back once: not when a hook has already resumed it, and not again for the same content. With nothing uncommitted, no check runs. The hook cannot tell whose edits it sees, so your own unfinished work may be reported once too.`,
  codes: {
    "uncommitted-work-refused": {
      meaning: "An agent stopped with uncommitted work that the commit checks refuse.",
      cure: "Follow the findings that come with it.",
    },
  },
};
