// The `issues` hook.
import type { Finding, Outcome, Problem } from "../../../../../checks/kit/index.js";
import { withoutDoubt } from "../../forge/doubt.js";
import { workingBranch } from "../../git/drafts.js";
import { settingsOf } from "../../policy/sessions.js";
import { logSession } from "../events.js";
import type { HookAnswer, HookCall } from "../lifecycle/types.js";
import { isError, warning } from "../result.js";
import type { Scope } from "../scope.js";
import type { SessionIssue } from "../state.js";
import { requireSession, updateSession } from "../store.js";
import { addViolation, closeViolations, findingOf } from "../violations.js";
import { confirmTrusted, known, unusable } from "./confirm.js";
import { ownIssue } from "./create.js";

/** From `123-…` or `issue-123…`, after any `prefix/`. */
export function issueOfBranch(branch: string | undefined): number | undefined {
  const [, plain, named] = /(?:^|\/)(?:([1-9]\d{0,8})-|issue-([1-9]\d{0,8})(?!\d))/i.exec(branch ?? "") ?? [];
  return Number(plain ?? named) || undefined;
}

export async function attachIssues({ scope, session, request }: HookCall): Promise<HookAnswer> {
  const required = settingsOf(scope.policy)["issues.required"];
  const findings: Finding[] = [];
  const reached = await confirmTrusted(scope, session.issues, findings);
  let outage = reached.ok ? undefined : reached.problem;

  const confirmed = requireSession(scope.repo);
  if (!confirmed.ok) return { findings, failed: confirmed.problem };
  const { issues } = confirmed.value;
  const given = [...new Set(request.issues)];
  const isBare = given.length === 0 && issues.length === 0;
  const numbers = isBare ? [issueOfBranch(workingBranch(scope.repo)) ?? []].flat() : given;
  const accepted: SessionIssue[] = [];
  for (const number of numbers) {
    if (issues.some((issue) => issue.number === number)) continue;
    const found = outage === undefined ? await scope.forge.issue(number) : undefined;
    if (found?.ok !== true) {
      outage ??= found?.problem;
      accepted.push({ number, title: "", state: "open", created: false, verified: false });
      continue;
    }
    const problem = unusable(number, found.value);
    // A branch such as 2024-cleanup only looks as if it named one.
    if (problem)
      findings.push(
        isBare
          ? warning({ ...problem, message: `The branch's name gives no Issue. ${problem.message}` })
          : problem,
      );
    else if (found.value) accepted.push(known(found.value));
  }
  if (findings.some(isError)) return { findings };
  const attached = await attach(scope, accepted);
  if (!attached.ok) return { findings, failed: attached.problem };
  if (outage !== undefined) return { findings: [...findings, takenOnTrust(outage)] };

  const wanted =
    attached.value === 0 &&
    session.title !== undefined &&
    (required || (await scope.forge.kind()) !== undefined);
  if (wanted || session.issueRequested) {
    const own = await ownIssue(scope, wanted);
    if (own.ok) findings.push(...own.value);
    else if (wanted) return { findings, failed: notCreated(own.problem) };
  }
  const judged = await updateSession(scope.repo, (live): Finding[] => {
    if (live.issues.length > 0) closeViolations(live, ["no-issue"]);
    return required && live.issues.length === 0 ? [findingOf(addViolation(scope, live, NO_ISSUE))] : [];
  });
  return judged.ok ? { findings: [...findings, ...judged.value] } : { findings, failed: judged.problem };
}

const NO_ISSUE = {
  code: "no-issue",
  message: "This session has no Issue.",
  hint: 'Attach one: vinaya session start --issue <number>\nOr have one made: vinaya session start --title "<title>" --done-when "<result>"',
} as const;

/** Gives the number of Issues that the session then has. */
function attach(scope: Scope, issues: readonly SessionIssue[]): Promise<Outcome<number>> {
  return updateSession(scope.repo, (session) => {
    for (const issue of issues) {
      const { number } = issue;
      if (session.issues.some((other) => other.number === number)) continue;
      session.issues.push(issue);
      // The work on it goes on, so the close that an earlier session still owes is off.
      session.queue = session.queue.filter((item) => item.kind !== "close" || item.issue !== number);
      closeViolations(session, ["no-issue"]);
      logSession(scope, session, { event: "issue", action: "attached", number });
    }
    return session.issues.length;
  });
}

function takenOnTrust({ message, hint }: Problem): Finding {
  return warning({
    code: "issue-unverified",
    message: `The Issue's number was taken on trust. ${message}`,
    hint: `${hint} The next session start, note or end verifies it.`,
  });
}

function notCreated({ message, hint }: Problem): Problem {
  return {
    code: "forge-unavailable",
    message: `The session has no Issue yet. ${message}`,
    hint: `${withoutDoubt(hint)}\nRepeating the command makes no second Issue. To work without the forge, name one that exists: vinaya session start --issue <number>`,
  };
}
