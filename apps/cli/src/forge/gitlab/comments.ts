import { ok } from "../../../../../checks/kit/outcome.js";
import { type CommentRequests, type Comments, commentsOver } from "../comments.js";
import type { Witness } from "../doubt.js";
import type { Memo } from "../memo.js";
import type { Thread } from "../port.js";
import type { Api } from "./api.js";
import type { Projects } from "./projects.js";
import { defuseQuickActions, refuseQuickActions } from "./quick-actions.js";
import * as shapes from "./shapes.js";

const notesOf = ({ on, number }: Thread): string =>
  `${on === "pull" ? "merge_requests" : "issues"}/${number}/notes`;
const nameOf = ({ on, number }: Thread): string => `${on === "pull" ? "!" : "#"}${number}`;

export function gitlabComments(api: Api, projects: Projects, memo: Memo, witness: Witness): Comments {
  const requests: CommentRequests = {
    async list(thread) {
      // Newest first, the default, would shift the pages whenever someone comments.
      const call = { route: notesOf(thread), query: { order_by: "created_at", sort: "asc" } };
      const notes = await projects.orEmpty(
        api.all(`read the comments on ${nameOf(thread)}`, shapes.conversationNote, call),
      );
      return notes.ok ? ok(notes.value.filter((note) => note !== undefined)) : notes;
    },
    create: async (thread, body) =>
      refuseQuickActions(body) ??
      api.one(`comment on ${nameOf(thread)}`, shapes.comment, {
        method: "POST",
        route: notesOf(thread),
        body: { body },
      }),
    update: (thread, id, body) =>
      api.one(`update the comment on ${nameOf(thread)}`, shapes.comment, {
        method: "PUT",
        route: `${notesOf(thread)}/${id}`,
        body: { body },
      }),
  };
  const comments = commentsOver(requests, memo, witness);
  return {
    ...comments,
    keepComment: (thread, marker, text) => comments.keepComment(thread, marker, defuseQuickActions(text)),
  };
}
