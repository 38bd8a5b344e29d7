import { subjectOf } from "../commit-message.js";
import { hasMemory, readEntries, squashedPullRequest } from "./entries.js";

/** What the message of a merged change shows that the merge has lost, if anything. */
export function lostInMerge(message: string): "body-dropped" | "memory-dropped" | undefined {
  const subject = subjectOf(message);
  if (message.trim() === subject) return squashedPullRequest(subject) ? "body-dropped" : undefined;
  const hasSection = /(?:^|\n)## Memory[ \t]*\r?(?:\n|$)/.test(message);
  return hasSection && !hasMemory(readEntries(message)) ? "memory-dropped" : undefined;
}

/** Each finishes a sentence about the commit. */
export const LOST_IN_MERGE = {
  "body-dropped": "is only the subject of a squashed pull request.",
  "memory-dropped": "has a Memory section, but no Decision, Learning or Gotcha line.",
} as const;

export const RESTORE_MEMORY =
  "Put what the pull request recorded in the trailers of a new commit, with Related: PR #<number>. For later merges, have the forge squash with the whole description.";
