import { type CommentRequests, type Comments, commentsOver } from "../comments.js";
import type { Witness } from "../doubt.js";
import type { Memo } from "../memo.js";
import type { Api } from "./api.js";
import type { Reads } from "./reads.js";
import * as shapes from "./shapes.js";

/** To GitHub, a pull request's conversation is that of the Issue with its number. */
export function githubComments(api: Api, reads: Reads, memo: Memo, witness: Witness): Comments {
  const { target } = api.site;
  const requests: CommentRequests = {
    list: ({ number }, since) =>
      reads.orEmpty(
        api.all(`read the comments on #${number}`, shapes.comment, `issues/${number}/comments`, { since }),
      ),
    create: ({ number }, body) =>
      api.one(`comment on #${number}`, shapes.comment, (rest) =>
        rest.issues.createComment({ ...target, issue_number: number, body }),
      ),
    update: ({ number }, id, body) =>
      api.one(`update the comment on #${number}`, shapes.comment, (rest) =>
        rest.issues.updateComment({ ...target, comment_id: id, body }),
      ),
  };
  return commentsOver(requests, memo, witness);
}
