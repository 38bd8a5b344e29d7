import { subjectOf } from "../../formats/commit-message.js";
import type { Finding, Message } from "../../kit/index.js";

/** Words a finding for the message at hand: one being written is simply tried again, and a stored one reworded. */
export function aboutMessage<F extends Finding>({ commit, text }: Message, finding: F): F {
  if (commit === undefined) return finding;
  const short = commit.id.slice(0, 12);
  const subject = subjectOf(text.slice(0, 72));
  return {
    ...finding,
    commit: commit.id,
    message: `${short} "${subject}": ${finding.message}`,
    hint: `${finding.hint}\n${howToReword(commit)}`,
  };
}

export function howToReword({ id, parents }: NonNullable<Message["commit"]>): string {
  const from = parents.length === 0 ? "--root" : `${id.slice(0, 12)}^`;
  return `Reword the commit with git commit --amend if it is the last one, or else with: git rebase -i ${from}`;
}
