// Empties the queue. Its lock is held across the forge's replies, so that no two processes send one item.
import { counted, type Finding, type Outcome, ok, type Problem } from "../../../../checks/kit/index.js";
import { withoutDoubt } from "../forge/doubt.js";
import { logSession } from "./events.js";
import { confirmIssue } from "./issues/confirm.js";
import type { HookAnswer } from "./lifecycle/types.js";
import { lockFolder } from "./places.js";
import { warning } from "./result.js";
import type { Scope } from "./scope.js";
import { screenComment } from "./screen.js";
import type { Queued } from "./state.js";
import { holding, readLatest, updateLatest } from "./store.js";

const QUEUE_WAIT_MS = 15_000;
/** After one of these, the next item would fare no better. */
const OUTAGES = ["forge-none", "forge-unreachable", "forge-rate-limited", "scan-failed"];

/** Sends what is queued, each item once. What the forge does not take stays queued, and `failed` says why. */
export async function sendQueue(scope: Scope): Promise<HookAnswer> {
  if (queueOf(scope).length === 0) return {};
  const findings: Finding[] = [];
  const sent = await holding(lockFolder(scope.repo, "queue"), QUEUE_WAIT_MS, () => sendAll(scope, findings));
  return sent.ok ? { findings } : { findings, failed: stillQueued(queueOf(scope).length, sent.problem) };
}

function queueOf({ repo }: Scope): Queued[] {
  const latest = readLatest(repo);
  return (latest.ok && latest.value?.queue) || [];
}

async function sendAll(scope: Scope, findings: Finding[]): Promise<Outcome<void>> {
  const exists = new Map<number, boolean>();
  let result: Outcome<void> = ok(undefined);
  for (const item of queueOf(scope)) {
    // GitHub would put a comment on a pull request of that number.
    const known = exists.get(item.issue);
    const there = known === undefined ? await confirmIssue(scope, item.issue, findings) : ok(known);
    if (there.ok) exists.set(item.issue, there.value);
    const sent = there.ok && there.value ? await send(scope, item, findings) : there;
    if (sent.ok) continue;
    if (OUTAGES.includes(sent.problem.code)) return sent;
    result = sent;
  }
  return result;
}

async function send(scope: Scope, item: Queued, findings: Finding[]): Promise<Outcome<unknown>> {
  const { repo, forge } = scope;
  const { key, issue: number } = item;
  const screened = item.kind === "comment" ? await screenComment(scope, item.text) : ok(undefined);
  if (!screened.ok) return screened;
  const isDue = await updateLatest(repo, ({ queue }) => {
    const live = queue.find((queued) => queued.key === key);
    if (live !== undefined) live.tried = true;
    return live !== undefined;
  });
  if (!isDue.ok || !isDue.value) return isDue;

  const comment = screened.value;
  const [thread, marker] = [{ on: "issue", number } as const, `<!-- vinaya-session ${key} -->`];
  const sent = await (comment === undefined
    ? forge.updateIssue(number, { state: "closed" })
    : item.tried
      ? forge.keepComment(thread, marker, comment.text)
      : forge.postComment(thread, `${marker}\n${comment.text}`));
  if (!sent.ok) return sent;
  if (comment?.withheld) {
    const message = `The privacy scan kept part of a comment off #${number}.`;
    findings.push(
      warning({
        code: "comment-withheld",
        message,
        hint: "Look for a secret or a private term in the session's commit titles.",
      }),
    );
  }
  return updateLatest(repo, (session) => {
    session.queue = session.queue.filter((queued) => queued.key !== key);
    session.sent.push(key);
    const issue = session.issues.find((attached) => attached.number === number);
    if (issue !== undefined && comment === undefined) issue.state = "closed";
    const owner = { id: key.slice(0, key.indexOf("/")) };
    logSession(scope, owner, { event: "issue", action: comment ? "commented" : "closed", number });
  });
}

function stillQueued(count: number, { message, hint }: Problem): Problem {
  return {
    code: "forge-queued",
    message: `${counted(count, "update")} for the Issues ${count === 1 ? "is" : "are"} queued. ${message}`,
    hint: `${withoutDoubt(hint)} The next session start, note or end sends what is queued, and nothing twice.`,
  };
}
