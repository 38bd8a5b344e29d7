import { type Finding, type Issue, type Outcome, ok, type Problem } from "../../../../../checks/kit/index.js";
import { warning } from "../result.js";
import type { Scope } from "../scope.js";
import type { SessionIssue } from "../state.js";
import { updateLatest } from "../store.js";

export function known({ number, title, url, state }: Issue, created = false): SessionIssue {
  return { number, title, url, state, created, verified: true };
}

/** Why a session cannot work on what the forge has under this number. */
export function unusable(number: number, issue: Issue | undefined): Problem | undefined {
  const hint =
    'Name an open one: vinaya session start --issue <number>\nOr have one made: vinaya session start --title "<title>"';
  if (issue === undefined)
    return { code: "issue-not-found", message: `#${number} is no Issue of this repository.`, hint };
  return issue.state === "open"
    ? undefined
    : { code: "issue-closed", message: `Issue #${number} is closed.`, hint };
}

/**
 * Asks whether the Issue exists, and brings the session up to date. One that was taken on trust and is closed or
 * missing leaves the session, and what was queued for a missing one is dropped. Both add a warning to `findings`.
 */
export async function confirmIssue(
  { repo, forge }: Scope,
  number: number,
  findings: Finding[],
): Promise<Outcome<boolean>> {
  const found = await forge.issue(number);
  if (!found.ok) return found;
  const live = found.value;
  const updated = await updateLatest(repo, (session) => {
    const issue = session.issues.find((attached) => attached.number === number);
    const problem = live === undefined || issue?.verified === false ? unusable(number, live) : undefined;
    if (problem !== undefined) {
      session.issues = session.issues.filter((other) => other !== issue);
      const loss = live
        ? "It has left the session."
        : "It has left the session, with what was queued for it.";
      findings.push(warning({ ...problem, message: `${problem.message} ${loss}` }));
    } else if (issue && live) Object.assign(issue, known(live, issue.created));
    if (live === undefined) session.queue = session.queue.filter((item) => item.issue !== number);
  });
  return updated.ok ? ok(live !== undefined) : updated;
}

/** Confirms the numbers that were taken on trust, for as long as the forge answers. */
export async function confirmTrusted(
  scope: Scope,
  issues: readonly SessionIssue[],
  findings: Finding[],
): Promise<Outcome<void>> {
  for (const { number } of issues.filter(({ verified }) => !verified)) {
    const confirmed = await confirmIssue(scope, number, findings);
    if (!confirmed.ok) return confirmed;
  }
  return ok(undefined);
}
