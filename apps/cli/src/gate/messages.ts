import { type Commit, failure, type Message, type Outcome, ok } from "../../../../checks/kit/index.js";
import { FETCH_HISTORY } from "../git/base.js";
import { commitsIn } from "../git/history.js";
import { commentMark, commitInProgress, readMessageFile, storedMessage } from "../git/message.js";
import { messageFault } from "../git/message-limits.js";
import type { Repo } from "../git/repo.js";
import type { Prepared } from "./plan/prepare.js";

/** What message checks judge in this run: the message being written, or that of each commit of the change. */
export async function messagesOf(run: Prepared): Promise<Outcome<Message[]>> {
  const found = run.request.stage === "commit-msg" ? await pending(run) : await stored(run);
  if (!found.ok) return found;
  for (const { text, commit } of found.value) {
    const fault = messageFault(text, commit?.id);
    if (fault) return fault;
  }
  return found;
}

async function pending({ request, snapshot: { head, merging } }: Prepared): Promise<Outcome<Message[]>> {
  const { repo, env, messageFile, message } = request;
  const { amending, ...how } = message ?? commitInProgress(repo, env);
  const written =
    messageFile === undefined
      ? message && ok(storedMessage(repo, message.text, how))
      : readMessageFile(repo, messageFile, how);
  if (written === undefined) {
    return failure(
      "message-missing",
      "This run was given no commit message.",
      "Name its file with --message-file.",
    );
  }
  if (!written.ok) return written;
  const parents = (amending ? head?.parents : head && [head.id]) ?? [];
  return ok([{ ...written.value, parent: parents[0], merging: merging || parents.length > 1 }]);
}

async function stored({
  request: { repo, history, replay },
  facts: { base, head },
  subject: { push },
}: Prepared): Promise<Outcome<Message[]>> {
  if (base === undefined) {
    const hint = repo.shallow ? FETCH_HISTORY : "Name the base with --base <ref>.";
    return failure("base-missing", "The commits to judge are unknown, since there is no base.", hint);
  }
  if (head === undefined) return ok([]);
  // What the remote already has cannot be reworded any more.
  const published = push ? [push.ref.remoteSha, `refs/remotes/${push.remote}/HEAD`] : [];
  const known = await Promise.all([base.id, ...published].map((name) => repo.objects.commitId(name)));
  const commits = replay
    ? [replay.commit]
    : await commitsIn(
        repo,
        history?.range ?? [head, ...known.flatMap((id) => (id === undefined ? [] : [`^${id}`]))],
      );
  const own = push ? commits.filter((commit) => isOwn(repo, commit)) : commits;
  const mark = commentMark(repo, "");
  return ok(
    own.map(({ message, ...commit }) => ({
      text: message,
      comments: [],
      commentMark: mark,
      commit,
      parent: commit.parents[0],
    })),
  );
}

/** A push is not refused for a message that someone else wrote. CI judges them all. */
function isOwn({ config }: Repo, { author, committer, message }: Commit): boolean {
  const email = config.get("user.email")?.toLowerCase();
  if (!email || [author, committer].some((person) => person.email.toLowerCase() === email)) return true;
  return message
    .toLowerCase()
    .split("\n")
    .some((line) => line.startsWith("co-authored-by:") && line.includes(`<${email}>`));
}
