// What the Issues get when a session ends.
import { counted } from "../../../../../checks/kit/index.js";
import { shortened } from "../../output/summary.js";
import type { EndRequest, HookAnswer, HookCall } from "../lifecycle/types.js";
import { enqueue, enqueueClose, literal } from "../queue.js";
import { sendQueue } from "../send.js";
import type { Session } from "../state.js";
import { updateSession } from "../store.js";
import { ownIssue } from "./create.js";

/** With these, a summary stays below GitHub's 65,536 characters. */
const MOST_LISTED = 30;
const LONGEST_ITEM = 300;

export async function closeIssues({
  scope,
  session: { issueRequested },
  request,
}: HookCall): Promise<HookAnswer> {
  // A start that never heard of the Issue it made must not leave it open for good.
  const found = issueRequested ? await ownIssue(scope, false) : undefined;
  if (found?.ok === false) return { failed: found.problem };
  const queued = await updateSession(scope.repo, (session) => queueFarewell(session, request));
  return queued.ok ? sendQueue(scope) : { failed: queued.problem };
}

/** Queues the summary and the closes, unless they are queued or sent already. */
export function queueFarewell(session: Session, { close = [], keepOpen }: EndRequest): void {
  enqueue(session, "summary", summaryOf(session));
  const own = session.issues.filter(({ created }) => created).map(({ number }) => number);
  if (keepOpen) session.queue = session.queue.filter(({ key }) => !key.startsWith(`${session.id}/close/`));
  else for (const number of [...own, ...close]) enqueueClose(session, number);
}

function summaryOf({ id, commits, notes, quality }: Session): string {
  const item = (text: string): string => literal(shortened(text, LONGEST_ITEM, "…"));
  const noted = (wanted: string): string[] =>
    notes.filter(({ kind }) => kind === wanted).map(({ text }) => item(text));
  const score = quality?.total
    ? ` ${quality.passed} of ${counted(quality.total, "check")} passed on all files.`
    : "";
  return [
    `Session \`${id}\` ended with ${counted(commits.length, "commit")}.${score}`,
    ...section(
      "Commits",
      commits.map(({ sha, subject }) => `${sha.slice(0, 12)} ${item(subject)}`),
    ),
    ...section("Notes", noted("action")),
    ...section("Next steps", noted("next")),
  ].join("\n\n");
}

function section(title: string, items: readonly string[]): string[] {
  const more = items.length > MOST_LISTED ? [`and ${items.length - MOST_LISTED} more`] : [];
  const lines = [...items.slice(0, MOST_LISTED), ...more].map((text) => `- ${text}`);
  return lines.length === 0 ? [] : [`**${title}**`, lines.join("\n")];
}
