import type { CodeHelp } from "../../../../checks/kit/index.js";

/** What the session commands report, apart from the findings of the pack's checks. */
export const SESSION_CODES: Readonly<Record<string, CodeHelp>> = {
  "no-session": {
    meaning: "The command needs an open session, and this worktree has none.",
    cure: "Run `vinaya session start`.",
  },
  "sessions-off": {
    meaning: "A session command was run in a repository whose config does not switch `work-session` on.",
    cure: "Set `packs.work-session` to `true`, and run `vinaya upgrade`.",
  },
  "hooks-missing": {
    meaning: "A session cannot start, because the git hooks that enforce it are not installed in this clone.",
    cure: "Run the command in the finding. `vinaya doctor` says more.",
  },
  "vague-issue": {
    meaning: "A warning (L1): a session created an Issue that does not say when the work is done.",
    cure: "Add that to the Issue, and pass `--done-when` next time.",
  },
  "issue-not-found": {
    meaning: "The forge has no Issue of that number. The number of a pull request does not count.",
    cure: "Name another with `--issue`, or have one made with `--title`.",
  },
  "issue-closed": {
    meaning: "The Issue is closed, so a session cannot take it on.",
    cure: "Reopen it, name another with `--issue`, or have one made with `--title`.",
  },
  "issue-unverified": {
    meaning: "A warning: the forge did not answer, so the session took an Issue's number on trust.",
    cure: "Go on working. The next `session start`, `note` or `end` asks again.",
  },
  "forge-unavailable": {
    meaning: "The forge did not create the session's Issue, so the session is not active.",
    cure: "Repeat the command once the forge works, or name an existing Issue with `--issue`.",
  },
  "forge-queued": {
    meaning: "A warning: a comment or a close did not reach the forge, and is queued.",
    cure: "Put right what the finding names. The next `session start`, `note` or `end` sends it.",
  },
  "comment-withheld": {
    meaning: "A warning: a session's comment was posted without the lines that the privacy scan objects to.",
    cure: "Look for a secret or a private term in the session's commit titles. Revoke a secret that was pushed.",
  },
  "note-not-posted": {
    meaning: "A warning: `session note --post` kept the note, and the session has no Issue to post it on.",
    cure: "Attach an Issue, and repeat the command.",
  },
  "context-unreadable": {
    meaning: "A warning: a context file cannot be read, so it was skipped, or was not rewritten.",
    cure: "Put right what the finding names, or move the file out of `context.dir`.",
  },
  "context-newer": {
    meaning: "A warning: a later Vinaya wrote a context file, so it was neither read nor rewritten.",
    cure: "Update Vinaya, or move the file out of `context.dir`.",
  },
  "context-unwritable": {
    meaning: "A warning: the session's context file cannot be written. The session's state is kept.",
    cure: "Make `context.dir` writable. The next save has everything.",
  },
  "context-withheld": {
    meaning: "A warning: the context file was saved without the items that the privacy scan objects to.",
    cure: "If the next session needs them, add a note without the secret or the private term.",
  },
  "session-hook-failed": {
    meaning: "A session's hook crashed or exited with an error. It is a warning unless the hook is required.",
    cure: "Put right what it reports, or correct its entry in `packs.work-session.hooks`.",
  },
  "session-hook-timeout": {
    meaning: "A session's hook ran past its `timeoutSeconds`, and was stopped.",
    cure: "Find what holds it up, or raise the limit in `packs.work-session.hooks`.",
  },
  "breaker-open": {
    meaning: "A session's hook was not run, because it failed `breaker.failures` times in a row.",
    cure: "Put right what made it fail. It is tried again after `breaker.resetSeconds`.",
  },
  "session-damaged": {
    meaning: "The file that holds the worktree's session cannot be read as one.",
    cure: "Run `vinaya session start`, which keeps the file aside and opens a new session. A lock carries over.",
  },
  "session-too-new": {
    meaning: "A newer Vinaya wrote the worktree's session.",
    cure: "Use that version, or a later one.",
  },
  "session-busy": {
    meaning: "Another process worked on the session for longer than this one waits.",
    cure: "Run the command again when that process has ended.",
  },
  interrupted: {
    meaning:
      "Ctrl-C or a signal stopped a test run or a session's hook. It does not count toward a hook's breaker.",
    cure: "Run the command again.",
  },
  "violation-unknown": {
    meaning: "`session review` was given an id that is not that of a level 4 violation of the open session.",
    cure: "Take the id from `vinaya session status`.",
  },
};
