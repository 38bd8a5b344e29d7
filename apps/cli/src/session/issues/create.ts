// The session's own Issue. Its body carries the session's id, by which it is found if the reply never came.
import { type Finding, type Issue, type Outcome, ok } from "../../../../../checks/kit/index.js";
import { inDoubt } from "../../forge/doubt.js";
import { settingsOf } from "../../policy/sessions.js";
import { logSession } from "../events.js";
import { lockFolder } from "../places.js";
import { literal } from "../queue.js";
import type { Scope } from "../scope.js";
import type { Session } from "../state.js";
import { holding, requireSession, updateSession } from "../store.js";
import { addViolation, findingOf } from "../violations.js";
import { known } from "./confirm.js";

const ISSUE_WAIT_MS = 40_000;

/** Finds the Issue that an earlier try may have left. With `wanted`, it makes one if the session has none at all. */
export function ownIssue(scope: Scope, wanted: boolean): Promise<Outcome<Finding[]>> {
  return holding(lockFolder(scope.repo, "issue"), ISSUE_WAIT_MS, async () => {
    const read = requireSession(scope.repo);
    if (!read.ok) return read;
    const session = read.value;
    const own = session.issueRequested || session.afterDamage ? await scope.forge.ownIssues() : ok([]);
    if (!own.ok) return own;
    const earlier = own.value.find((issue) => isOwn(session, issue));
    if (earlier !== undefined) return adopt(scope, earlier);
    return wanted && session.issues.length === 0 ? create(scope, session) : ok([]);
  });
}

function isOwn(session: Session, { title, state, body }: Issue): boolean {
  const isOrphan = state === "open" && title === titleOf(session) && body.includes("<!-- vinaya-session ");
  return body.includes(markerOf(session)) || (session.afterDamage === true && isOrphan);
}

function titleOf({ title }: Session): string {
  return `Session: ${title}`;
}

function markerOf({ id }: Session): string {
  return `<!-- vinaya-session ${id} -->`;
}

async function create(scope: Scope, session: Session): Promise<Outcome<Finding[]>> {
  const mark = (issueRequested?: boolean) =>
    updateSession(scope.repo, (live) => Object.assign(live, { issueRequested }));
  const marked = await mark(true);
  if (!marked.ok) return marked;
  const created = await scope.forge.createIssue({
    title: titleOf(session),
    body: bodyOf(session),
    labels: [settingsOf(scope.policy)["issues.label"]].filter(Boolean),
    assignees: [],
  });
  if (created.ok) return adopt(scope, created.value);
  if (!inDoubt(created)) await mark(session.issueRequested);
  return created;
}

function bodyOf(session: Session): string {
  const objectives = session.notes
    .filter(({ kind }) => kind === "objective")
    .map(({ text }) => `- ${literal(text)}`);
  const paragraphs = [
    `Opened for the work session \`${session.id}\`${session.branch ? ` on ${literal(session.branch)}` : ""}.`,
    ...(objectives.length > 0 ? ["## Objectives", objectives.join("\n")] : []),
    ...(session.doneWhen ? [`Done when: ${literal(session.doneWhen)}`] : []),
    markerOf(session),
  ];
  return paragraphs.join("\n\n");
}

function adopt(scope: Scope, issue: Issue): Promise<Outcome<Finding[]>> {
  const { number } = issue;
  return updateSession(scope.repo, (session) => {
    session.issueRequested = undefined;
    session.issues = [...session.issues.filter((other) => other.number !== number), known(issue, true)];
    logSession(scope, session, { event: "issue", action: "created", number });
    if (/^Done when: /m.test(issue.body)) return [];
    const message = `Issue #${number} does not say when the work is done.`;
    const hint = `Add that to ${issue.url}, and next time start with --done-when "<result>".`;
    return [findingOf(addViolation(scope, session, { code: "vague-issue", message, hint }))];
  });
}
