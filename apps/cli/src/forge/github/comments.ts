import type { Comment } from "../../../../../checks/kit/index.js";
import { type Outcome, ok } from "../../../../../checks/kit/outcome.js";
import type { Memo } from "../memo.js";
import type { ForgeClient, Thread } from "../port.js";
import type { Api } from "./api.js";
import { inDoubt, makeOnce, sameText, whoWrites } from "./doubt.js";
import type { Reads } from "./reads.js";
import * as shapes from "./shapes.js";
import { writer } from "./writer.js";

type Comments = Pick<ForgeClient, "issueComments" | "pullRequestComments" | "postComment" | "keepComment">;

/** To GitHub, a pull request's conversation is that of the Issue with its number. */
export function githubComments(api: Api, reads: Reads, memo: Memo): Comments {
  const { target } = api.site;
  const { write } = writer(api, memo);

  const list = (number: number, query: { since?: string } = {}) =>
    reads.orEmpty(
      api.all(`read the comments on #${number}`, shapes.comment, `issues/${number}/comments`, query),
    );
  const remembered = memo.of("comments", (number: number) => list(number));

  function postComment({ number }: Thread, body: string): Promise<Outcome<Comment>> {
    const send = () =>
      write(
        api.one(`comment on #${number}`, shapes.comment, (rest) =>
          rest.issues.createComment({ ...target, issue_number: number, body }),
        ),
      );
    return makeOnce(api, reads, send, async (since) => {
      const recent = await list(number, { since });
      return recent.ok
        ? ok(recent.value.filter((comment) => sameText(comment.body, body)).reverse())
        : recent;
    });
  }

  async function rewrite(number: number, id: number, body: string): Promise<Outcome<unknown>> {
    const updated = await write(
      api.one(`update the comment on #${number}`, shapes.comment, (rest) =>
        rest.issues.updateComment({ ...target, comment_id: id, body }),
      ),
    );
    if (updated.ok || !inDoubt(updated)) return updated;
    const live = await list(number);
    return live.ok && live.value.some((one) => one.id === id && sameText(one.body, body)) ? live : updated;
  }

  return {
    issueComments: remembered,
    pullRequestComments: remembered,
    postComment,
    async keepComment(thread, marker, text) {
      const [comments, self] = await Promise.all([list(thread.number), whoWrites(reads)]);
      if (!comments.ok) return comments;
      if (!self.ok) return self;
      const body = `${marker}\n${text}`;
      const kept = comments.value.find(
        (comment) => self.value.wrote(comment.author) && comment.body.split("\n", 1)[0]?.trimEnd() === marker,
      );
      if (kept !== undefined && sameText(kept.body, body)) return ok("unchanged");
      const written = await (kept ? rewrite(thread.number, kept.id, body) : postComment(thread, body));
      return written.ok ? ok(kept ? "updated" : "created") : written;
    },
  };
}
