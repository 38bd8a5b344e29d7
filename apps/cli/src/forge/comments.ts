import type { Comment } from "../../../../checks/kit/index.js";
import { type Outcome, ok } from "../../../../checks/kit/outcome.js";
import { changeOnce, makeOnce, sameText, type Witness } from "./doubt.js";
import type { Memo } from "./memo.js";
import type { ForgeClient, Thread } from "./port.js";

export type Comments = Pick<
  ForgeClient,
  "issueComments" | "pullRequestComments" | "postComment" | "keepComment"
>;

/** A forge's own requests about comments. */
export interface CommentRequests {
  /** Oldest first. Those last changed before `since` may be left out. */
  list(thread: Thread, since?: string): Promise<Outcome<Comment[]>>;
  create(thread: Thread, body: string): Promise<Outcome<Comment>>;
  update(thread: Thread, id: number, body: string): Promise<Outcome<Comment>>;
}

export function commentsOver(
  { list, create, update }: CommentRequests,
  memo: Memo,
  witness: Witness,
): Comments {
  function postComment(thread: Thread, body: string): Promise<Outcome<Comment>> {
    const send = () => memo.forgetAfter(create(thread, body));
    return makeOnce(witness, send, async (since) => {
      const recent = await list(thread, since);
      return recent.ok
        ? ok(recent.value.filter((comment) => sameText(comment.body, body)).reverse())
        : recent;
    });
  }

  async function rewrite(thread: Thread, id: number, body: string): Promise<Outcome<Comment>> {
    const read = async () => {
      const live = await list(thread);
      return live.ok ? ok(live.value.find((comment) => comment.id === id)) : live;
    };
    const sent = await memo.forgetAfter(update(thread, id, body));
    return changeOnce(sent, read, (live) => sameText(live.body, body));
  }

  return {
    issueComments: memo.of("issue-comments", (number: number) => list({ on: "issue", number })),
    pullRequestComments: memo.of("pull-comments", (number: number) => list({ on: "pull", number })),
    postComment,
    async keepComment(thread, marker, text) {
      const [comments, self] = await Promise.all([list(thread), witness.whoWrites()]);
      if (!comments.ok) return comments;
      if (!self.ok) return self;
      const body = `${marker}\n${text}`;
      const kept = comments.value.find(
        (comment) => self.value.wrote(comment.author) && comment.body.split("\n", 1)[0]?.trimEnd() === marker,
      );
      if (kept !== undefined && sameText(kept.body, body)) return ok("unchanged");
      const written = await (kept ? rewrite(thread, kept.id, body) : postComment(thread, body));
      return written.ok ? ok(kept ? "updated" : "created") : written;
    },
  };
}
