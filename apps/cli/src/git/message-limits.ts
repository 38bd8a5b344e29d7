// What cannot be judged as a commit message. Git sets no limit, and these are far above any real message.
import { type Failure, failure } from "../../../../checks/kit/index.js";

export const MOST_MESSAGE_BYTES: number = 1024 * 1024;

/** Of a stored commit. What is cut here is still over the limit once its CRLF has become LF. */
export const MOST_READ_OF_COMMIT: number = 3 * MOST_MESSAGE_BYTES;

/** Of the file that git gives the commit-msg hook, with its comments and without the diff of `commit -v`. */
export const MOST_MESSAGE_FILE_BYTES: number = 16 * MOST_MESSAGE_BYTES;

/** Of the messages of a range of commits together. */
export const MOST_RANGE_BYTES: number = 32 * MOST_MESSAGE_BYTES;

export function isTooLarge(message: string): boolean {
  // No character takes more than three bytes, and counting them would slow a walk through the history.
  return message.length > MOST_MESSAGE_BYTES / 3 && Buffer.byteLength(message) > MOST_MESSAGE_BYTES;
}

/** Why a text with LF line ends cannot be judged as a message. `commit` is the one that has it, if any does. */
export function messageFault(text: string, commit?: string): Failure | undefined {
  if (isTooLarge(text)) return messageTooLarge(commit);
  const which = commit === undefined ? "The commit message" : `The message of ${commit.slice(0, 12)}`;
  const cure = (form: string): string =>
    commit === undefined
      ? `Save it ${form}, then try again.`
      : `Reword it ${form}, by git commit --amend or git rebase -i.`;
  if (text.includes("\0"))
    return failure("message-unreadable", `${which} holds a NUL byte, as UTF-16 does.`, cure("as UTF-8"));
  const trimmed = text.trim();
  if (!trimmed.includes("\r") || trimmed.includes("\n")) return undefined;
  const message = `${which} has lines that end in CR alone, so git sees one line.`;
  return failure("message-unreadable", message, cure("with LF or CRLF line ends"));
}

export function messageTooLarge(commit?: string): Failure {
  const bulk = "Logs and data belong in files.";
  if (commit === undefined)
    return failure("message-too-large", "The commit message is over 1 MiB.", `Shorten it. ${bulk}`);
  const short = commit.slice(0, 12);
  const hint = `Shorten it with git commit --amend or git rebase -i, or leave that commit out of the range. ${bulk}`;
  return failure("message-too-large", `The message of ${short} is over 1 MiB.`, hint);
}

export function fileTooLarge(): Failure {
  return failure(
    "message-too-large",
    "The commit message is over 1 MiB, or over 16 MiB with its comments.",
    "Shorten it. If git's list of changed files is that long, commit with --no-status.",
  );
}

export function rangeTooLarge(): Failure {
  return failure(
    "message-too-large",
    "The messages of these commits are over 32 MiB together.",
    "Judge fewer commits at a time, from a later base.",
  );
}
