import type { CodeHelp } from "../../../../checks/kit/index.js";

/** What `vinaya memory recall` and `verify` report, beyond the codes of the pack's checks. */
export const MEMORY_CODES: Readonly<Record<string, CodeHelp>> = {
  "no-memory": {
    meaning: "A commit's message has no `Decision`, `Learning` or `Gotcha`. Links do not count.",
    cure: "If the change has a reason worth keeping, end the message with one.",
  },
  "not-in-footer": {
    meaning: "No memory key is among the trailers that git itself finds in a commit's message.",
    cure: "Write it in the last paragraph, with no prose. After a squash, verify without `--strict`.",
  },
  "not-a-commit": {
    meaning: "The ref names no commit in this clone.",
    cure: "Give a branch, a tag or a hash, and fetch it if need be.",
  },
  "bad-regex": {
    meaning: "The text to match is no JavaScript regular expression.",
    cure: "Put a backslash before each `(`, `[` or `*` that stands for itself.",
  },
  "slow-regex": {
    meaning: "The regular expression backtracked for seconds, and was stopped.",
    cure: "Simplify it. The usual cause is one repetition inside another, as in `(a+)+`.",
  },
  "bad-date": {
    meaning: "Git cannot read the date to recall from.",
    cure: "Give one such as `2027-03-04` or `2.weeks.ago`.",
  },
  "bad-pathspec": {
    meaning: "A path to recall is empty, or holds a NUL.",
    cure: "Name a file or a folder.",
  },
  "entry-exists": {
    meaning: "The store already has an entry of that name, or of one that differs only in letter case.",
    cure: "Choose another name, or edit that entry.",
  },
  busy: {
    meaning: "Another process is writing the store.",
    cure: "Run the command again when it has ended.",
  },
};
