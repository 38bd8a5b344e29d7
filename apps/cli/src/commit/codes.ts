import type { CodeHelp } from "../../../../checks/kit/index.js";

const DECIDE = "The commit is kept. Look at it, and decide whether it may stay.";

/** The findings of `vinaya commit`. */
export const COMMIT_CODES: Readonly<Record<string, CodeHelp>> = {
  "bad-path": {
    meaning: "A listed path is a folder, or is ignored, unchanged, unknown or outside the work tree.",
    cure: "List each changed, new or deleted file from the current folder, and both names of a rename.",
  },
  "foreign-staged": {
    meaning: "Something is staged that was not listed, or that neither side of the merge changed.",
    cure: "List it after `--`, or unstage it.",
  },
  "staged-replaced": {
    meaning: "A warning: a listed file has a staged version that the one on disk replaces.",
    cure: "The finding gives the command that shows it. To commit part of a file, use `git commit`.",
  },
  "operation-in-progress": {
    meaning:
      "A rebase, cherry-pick, revert or `git am` is unfinished, or a merge is and `--merge` is missing.",
    cure: "Finish or abort it.",
  },
  "no-merge": {
    meaning: "`--merge` was given, and no merge is in progress.",
    cure: "Leave it out, and list the files.",
  },
  unmerged: {
    meaning: "The index has unresolved conflicts.",
    cure: "Resolve them, and stage each result with `git add`.",
  },
  "review-stale": {
    meaning: "The branch, its head, the files or the message changed since the review that `--expect` names.",
    cure: "Review again with `--dry-run`, and use the new id.",
  },
  "failed-run": {
    meaning: "A command's latest run on the reviewed tree failed or timed out.",
    cure: "Make it pass. With `allowSnapshot`, name it under Verification and Residual limits and add `--snapshot`.",
  },
  "receipt-damaged": {
    meaning: "The record of a run on the reviewed tree cannot be read, and may be that of a failure.",
    cure: "Remove the file, and run the tests again.",
  },
  "unproven-claim": {
    meaning:
      "Under `requireEvidence`, a Verification bullet reports a pass that is not recorded on the reviewed tree.",
    cure: "Run the command through `vinaya test`, or say `not run:` and why.",
  },
  "no-runs": {
    meaning: "`--from-runs` found no run on the reviewed tree.",
    cure: "Run `vinaya test` with a `--path` for each file, after the last edit.",
  },
  "not-approved": {
    meaning: "Under `approval: ask`, the person denied the commit, or there was no terminal and no `--yes`.",
    cure: "Show them the review, and add `--yes` once they agree.",
  },
  "commit-running": {
    meaning: "Another `vinaya commit` is at work in this checkout.",
    cure: "Wait for it to end.",
  },
  "concurrent-change": {
    meaning: "`HEAD`, the index or a listed file changed between the review and the commit.",
    cure: "Run the command again once nothing else is at work in the checkout.",
  },
  "hook-failed": {
    meaning: "A git hook refused the commit.",
    cure: "Fix what it reported, then run `vinaya commit --resume`.",
  },
  "hook-modified": {
    meaning: "A hook changed the index or a listed file after the review, and no commit was made.",
    cure: "Look over the changes, then run `vinaya commit --accept-hook-changes --resume`.",
  },
  "git-failed": {
    meaning: "Git could not do what it was asked, as when the index is locked or signing fails.",
    cure: "Put right what git reports. After a commit that failed so, run `vinaya commit --resume`.",
  },
  "no-attempt": {
    meaning: "`--resume` found no attempt, or one that a hook has dropped.",
    cure: "Run the whole command again. The finding names the file with a dropped attempt's message.",
  },
  "attempt-damaged": {
    meaning: "The stored attempt cannot be read, or is from a newer Vinaya.",
    cure: "See with `git log -1` whether the commit was made. If not, run the whole command again.",
  },
  "state-changed": {
    meaning: "The branch, its head or the merge in progress is not that of the stored attempt.",
    cure: "Go back, start over with the command in the finding, or run `vinaya commit --abandon`.",
  },
  "repeated-failure": {
    meaning: "An attempt failed three times in a row with the same files, message, hooks and config.",
    cure: "Fix the cause. If it lay elsewhere, start over with the command in the finding.",
  },
  "proof-branch": { meaning: "After the commit, the checkout is not on the reviewed branch.", cure: DECIDE },
  "proof-parents": { meaning: "The commit does not have the reviewed parents, in order.", cure: DECIDE },
  "proof-message": { meaning: "The commit's message is not the reviewed one, byte for byte.", cure: DECIDE },
  "proof-paths": { meaning: "The commit changes other paths than were reviewed.", cure: DECIDE },
  "proof-tree": { meaning: "The commit holds other content than was reviewed.", cure: DECIDE },
  "not-delivered": {
    meaning: "The checkout that `vinaya commit summary --invoked-from` names lacks the commits.",
    cure: "Merge or cherry-pick them there.",
  },
  "bad-range": {
    meaning: "The range given to `vinaya commit summary` names no commit, or too many.",
    cure: "Name one commit, or a range such as `origin/main..HEAD`.",
  },
  residue: {
    meaning: "A file that a commit should have left clean still has changes.",
    cure: "Commit or undo what `git status` shows for it.",
  },
};
