import type { CodeHelp } from "../../../../checks/kit/index.js";

/** What stops a command before or beside its checks: its input, git, or the machine. */
export const COMMAND_CODES: Readonly<Record<string, CodeHelp>> = {
  usage: {
    meaning: "The command's arguments are missing, wrong, or do not go together.",
    cure: "Follow the message, or run the command with `--help`.",
  },
  "no-terminal": {
    meaning: "The command has to ask, and has no terminal to ask on.",
    cure: "Run it in one, or pass the flag that the message names.",
  },
  "topic-unknown": {
    meaning: "`vinaya explain` knows no check, pack or code of that name.",
    cure: "List the checks with `vinaya check --all --plan`.",
  },
  "config-invalid": {
    meaning: "The config was refused, so the command did nothing.",
    cure: "Mend the lines that the message names.",
  },
  "check-unknown": {
    meaning: "The policy has no check of that name.",
    cure: "List the checks with `vinaya check --all --plan`.",
  },
  "check-off": {
    meaning: "The check is switched off in the config, or belongs to a pack that is not on.",
    cure: "Switch it on as the message says.",
  },
  "not-cached": {
    meaning: "The check's passes cannot be remembered.",
    cure: "The message says why. A command needs `inputs` to be cached.",
  },
  "message-missing": {
    meaning: "A check of the commit message ran without one.",
    cure: "Name its file with `--message-file`.",
  },
  "base-missing": {
    meaning: "No base shares history with the commit, so the change is unknown.",
    cure: "Fetch the base with its history, or name one with `--base`.",
  },
  "base-unknown": {
    meaning: "The base that was named is no commit in this clone.",
    cure: "Check the name, and fetch it.",
  },
  "history-missing": {
    meaning: "A commit that the command needs lies at or beyond the edge of a shallow clone.",
    cure: "Run `git fetch --unshallow`.",
  },
  "not-a-repository": {
    meaning: "The folder is not in the work tree of a git repository.",
    cure: "Change to one, or run `git init`.",
  },
  "git-missing": {
    meaning: "Git could not be started.",
    cure: "Install git 2.31 or later, and put it on `PATH`.",
  },
  "git-too-old": {
    meaning: "This git lacks options that Vinaya uses.",
    cure: "Install git 2.31 or later.",
  },
  "git-busy": {
    meaning: "A rebase, merge, cherry-pick, revert or bisection is under way.",
    cure: "Finish or abort it. `git status` says how.",
  },
  "unmerged-files": {
    meaning: "The index has unresolved conflicts, so it cannot be judged.",
    cure: "Resolve and stage them, or judge the disk with `--worktree`.",
  },
  "push-refs-invalid": {
    meaning: "`VINAYA_PUSH_REFS` holds something that git would not send to a hook.",
    cure: "Unset it. The pre-push hook sets it by itself.",
  },
  "range-off-branch": {
    meaning: "The commits to rewrite are not on the branch that is checked out.",
    cure: "Switch to their branch.",
  },
  "commit-published": {
    meaning: "The remote's default branch already has a commit that would be rewritten.",
    cure: "Name only the commits after it.",
  },
  "editor-failed": {
    meaning: "The editor did not start, or ended with an error.",
    cure: "Choose another with `git config core.editor`, or edit the file yourself.",
  },
  "file-unreadable": {
    meaning: "A flag or a variable names a file that cannot be read.",
    cure: "Correct the path, or the file's permissions.",
  },
  "input-unreadable": {
    meaning: "The text to scan could not be read.",
    cure: "Give `--file` a file that exists, or pipe the text in.",
  },
  "no-event-files": {
    meaning: "A folder that was named for its events holds no `.ndjson` file.",
    cure: "Name the folder into which the CI job's artifacts were unpacked.",
  },
  "events-packed": {
    meaning: "A file that was named for its events is an archive.",
    cure: "Unpack it with the command in the message.",
  },
  "events-not-utf8": {
    meaning: "A file of events was saved as UTF-16.",
    cure: "Convert it with the command in the message.",
  },
  "log-busy": {
    meaning: "Another command is pruning the event log.",
    cure: "Wait for it to end, and run yours again.",
  },
  "output-unwritable": {
    meaning: "The file that the result should go to cannot be written.",
    cure: "Name one in a folder that you may write to and that has room.",
  },
  "payload-invalid": {
    meaning: "The agent hook's input is not the JSON that a coding agent sends.",
    cure: "Let the agent start it. `vinaya agent install` sets that up.",
  },
  "payload-too-large": {
    meaning: "An agent's call is larger than the hook reads.",
    cure: "Split it into smaller calls.",
  },
  "system-error": {
    meaning: "The operating system refused something, such as a write to a full disk.",
    cure: "Mend what the message names, and run the command again.",
  },
  "internal-error": {
    meaning: "An MCP call failed in a way that Vinaya did not expect.",
    cure: "Call it again. The server's standard error may have the cause.",
  },
};
