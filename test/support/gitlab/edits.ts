// What GitLab makes of the text and the fields that it is sent.
import type { Thread } from "../../../apps/cli/src/forge/port.js";
import type { StoredIssue, StoredPullRequest } from "../forge/state.js";
import type { Scope, State } from "./replies.js";
import { DRAFT_MARK, usernameOf } from "./resources.js";

export const FIELDS = ["title", "description", "milestone_id", "assignee_ids"];
export const EDIT_FIELDS = [...FIELDS, "add_labels", "remove_labels", "state_event"];

/** The text as it is stored: without CRs, space at its end, or the quick actions, which are carried out. */
export function interpret(state: State, text: unknown): string {
  const fenceOrCommand = /^```.*\n[\s\S]*?^```$|^\/(close|merge|approve|label|assign)( .*)?\s*$/gim;
  const obey = (whole: string, command?: string) => {
    if (command === undefined) return whole;
    state.obeyed.push(whole.trim());
    return "";
  };
  return String(text).replaceAll("\r", "").replace(fenceOrCommand, obey).trimEnd();
}

/** Whatever the token may not set, or that does not exist, is left out without a word. */
export function applyFields(
  entry: StoredIssue | StoredPullRequest,
  { state, body }: Scope,
  thread: Thread,
): void {
  if (body.title !== undefined) entry.title = String(body.title).trim();
  if (body.title !== undefined && "draft" in entry) entry.draft = DRAFT_MARK.test(entry.title);
  if (body.description !== undefined) entry.body = interpret(state, body.description);
  if (body.state_event !== undefined) entry.state = body.state_event === "close" ? "closed" : "open";
  if (body.target_branch !== undefined) Object.assign(entry, { base: body.target_branch });
  if (state.dropsLabels) return;

  const listed = (text: unknown) =>
    String(text ?? "")
      .split(",")
      .filter(Boolean);
  for (const label of listed(body.labels ?? body.add_labels)) state.label(thread, state.viewer, label.trim());
  for (const label of listed(body.remove_labels)) state.unlabel(thread, state.viewer, label.trim());
  if (state.milestones.some(({ number }) => number === body.milestone_id))
    entry.milestone = Number(body.milestone_id);
  for (const kind of ["assignee", "reviewer"]) {
    const names = (body[`${kind}_ids`] as number[] | undefined)?.flatMap((id) => usernameOf(state, id) ?? []);
    const allowed = names?.filter((name) => !state.outsiders.includes(name));
    if (allowed !== undefined)
      Object.assign(entry, { [`${kind}s`]: state.free ? allowed.slice(0, 1) : allowed });
  }
}
