import { hasMemory, readEntries, squashedPullRequest, subjectOf } from "./entries.js";

/** What the message of a merged change shows that the merge has lost, if anything. */
export function lostInMerge(message: string): "body-dropped" | "memory-dropped" | undefined {
  const subject = subjectOf(message);
  if (message.trim() === subject) return squashedPullRequest(subject) ? "body-dropped" : undefined;
  const hasSection = /(?:^|\n)## Memory[ \t]*\r?(?:\n|$)/.test(message);
  return hasSection && !hasMemory(readEntries(message)) ? "memory-dropped" : undefined;
}
