import type { CodeHelp } from "../../../../../checks/kit/index.js";

export const JUDGE_GIT_CODES: Readonly<
  Record<"editor-mode" | "message-unreadable" | "left-to-git-hooks", CodeHelp>
> = {
  "editor-mode": {
    meaning:
      "Under `commit-discipline`, an agent's `git commit` gives no message, so git would open an editor.",
    cure: "Give the message with -m, or with -F - and a heredoc. To keep the message of an amended commit, add --no-edit.",
  },
  "message-unreadable": {
    meaning:
      "Under `commit-discipline`, the message of an agent's `git commit` cannot be known without running the command. It comes from a variable, from another program, or from a file that is missing or not yet written.",
    cure: "Put the text itself in the command: -m with a quoted string, or -F - with a heredoc that opens with <<'EOF'. Or write the file in one command and commit in the next.",
  },
  "left-to-git-hooks": {
    meaning:
      "A note: what a commit or push will hold depends on an earlier part of the same command, so the agent hook could not judge all of it.",
    cure: "Nothing is needed, since the git hooks judge it when it runs. For a verdict beforehand, run it as a command of its own.",
  },
};
