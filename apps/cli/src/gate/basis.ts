import { MOVE_STAGES } from "../policy/stages.js";
import { isCommand, type ResolvedCheck } from "../policy/types.js";
import { digest } from "../system/digest.js";
import { onCi, pickEnv, TOKEN_VARIABLES } from "../system/env.js";
import { declares } from "./command/env.js";
import type { Prepared } from "./plan/prepare.js";

const GIVEN_A_MESSAGE = ["prepare-commit-msg", "commit-msg", "applypatch-msg"];
const ABOUT_PULL_REQUEST = ["PR_NUMBER", "PR_LABELS", "PR_BODY", "PR_BODY_FILE", "VINAYA_CONTEXT"];

/** The same for two results only if they should agree. A check of which that cannot be said has none. */
export function basisOf(check: ResolvedCheck, run: Prepared, digests: readonly string[]): string | undefined {
  if (!isCommand(check.work) || check.fix || seesMore(check, run)) return undefined;
  const { request, snapshot, facts } = run;
  const { env } = request;
  const hasContext = declares(check, "VINAYA_CONTEXT");
  const variables = [
    ...Object.entries(check.env).flatMap(([name, rule]) => (rule.kind === "anyOf" ? rule.names : name)),
    ...(readsBody(check) ? Object.keys(env).filter((name) => /^(PR|ISSUE)_/.test(name)) : []),
  ];
  // A command can ask git for more than it is handed, so all of the candidate counts.
  return digest([
    digests,
    [snapshot.tree, facts.head, facts.base?.id, facts.branch, facts.pushed, request.hookArgs ?? []],
    [onCi(env), request.skipFull === true, hasContext && facts.stage],
    pickEnv(env, variables.sort()),
  ]).slice(0, 16);
}

/** Whether it may read the forge, the disk or a file of which the run has no digest. */
function seesMore(check: ResolvedCheck, { request, pullRequest }: Prepared): boolean {
  const { env, stage } = request;
  const hasPullRequest = pullRequest.number !== undefined || request.pr !== undefined;
  const bodyInFile = !!(env.PR_BODY_FILE || env.ISSUE_BODY_FILE);
  return (
    request.away !== undefined ||
    check.inPlace ||
    check.requiresOpenPr ||
    check.principalOwed ||
    declares(check, ...TOKEN_VARIABLES) ||
    (hasPullRequest && declares(check, ...ABOUT_PULL_REQUEST)) ||
    (bodyInFile && readsBody(check)) ||
    MOVE_STAGES.includes(stage) ||
    (GIVEN_A_MESSAGE.includes(stage) && check.validates !== "message")
  );
}

function readsBody(check: ResolvedCheck): boolean {
  return check.inheritEnv || declares(check, ...ABOUT_PULL_REQUEST, "ISSUE_BODY", "ISSUE_BODY_FILE");
}
