import { failure, type Outcome, ok } from "../../../../checks/kit/index.js";
import { FETCH_HISTORY } from "../git/base.js";
import { commitsBetween } from "../git/history.js";
import { storedMessage } from "../git/message.js";
import { readNamedFile } from "../system/files.js";
import type { Prepared } from "./prepare.js";

export interface Message {
  text: string;
  /** A short id. The message of a commit in the making has none. */
  commit?: string;
}

/** What message checks judge in this run: the message being written, or that of each commit of the change. */
export async function messagesOf({ request, facts }: Prepared): Promise<Outcome<Message[]>> {
  const { repo, env, messageFile } = request;
  if (messageFile !== undefined) {
    const bytes = readNamedFile(messageFile, "--message-file");
    return bytes.ok ? ok([{ text: await storedMessage(repo, bytes.value, env) }]) : bytes;
  }
  if (facts.base === undefined) {
    const hint = repo.shallow ? FETCH_HISTORY : "Name the base with --base <ref>.";
    return failure("base-missing", "The commits to judge are unknown, since there is no base.", hint);
  }
  const commits = facts.head === undefined ? [] : await commitsBetween(repo, facts.base.id, facts.head);
  return ok(commits.map(({ id, message }) => ({ text: message, commit: id.slice(0, 12) })));
}
