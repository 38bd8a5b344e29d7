import type { BuiltinCheck, Need } from "../../../../checks/kit/index.js";
import { builtinChecks } from "../../../../checks/registry.js";
import { declares } from "../gate/command/env.js";
import { GATE_STAGES } from "../policy/stages.js";
import type { ResolvedCheck } from "../policy/types.js";
import { placeholdersOf } from "../policy/words.js";
import { type Env, omitEnv, TOKEN_VARIABLES } from "../system/env.js";
import type { NotReplayed } from "./types.js";

type Reason = NotReplayed["reason"];

const WHY: Readonly<Record<Reason, string>> = {
  "pull-request": "needs a pull request or its body",
  issue: "needs an Issue",
  forge: "needs the forge",
  branch: "needs the branch, which a commit does not record",
  push: "needs a push",
  session: "needs a work session",
  "test-receipts": "needs the receipts of test runs",
  "in-place": "runs in place, on what the disk holds",
  stage: "belongs to a git hook that does not judge a commit",
  after: "comes after a check that cannot be replayed",
};

/** A command says what it needs by the variables that it declares. */
const VARIABLES: readonly (readonly [Need, readonly string[]])[] = [
  ["pull-request", ["PR_BODY", "PR_BODY_FILE", "PR_NUMBER", "PR_LABELS"]],
  ["issue", ["ISSUE_TITLE", "ISSUE_BODY", "ISSUE_BODY_FILE", "ISSUE_LABELS", "ISSUE_NUMBER"]],
  ["forge", TOKEN_VARIABLES],
  ["push", ["VINAYA_PUSH_REFS", "VINAYA_PUSH_REFS_FILE"]],
  ["branch", ["BRANCH"]],
];

/** Parts the checks that can judge a commit by itself from those that cannot. */
export function sortChecks(checks: readonly ResolvedCheck[]): {
  replayable: ResolvedCheck[];
  notReplayed: NotReplayed[];
} {
  const reasons = new Map<string, Reason>();
  for (const check of checks) {
    const reason = obstacle(check);
    if (reason !== undefined) reasons.set(check.name, reason);
  }
  // Names that are added here are visited in their turn.
  for (const left of reasons.keys()) {
    for (const { name, after } of checks)
      if (after.includes(left) && !reasons.has(name)) reasons.set(name, "after");
  }
  return {
    replayable: checks.filter(({ name }) => !reasons.has(name)),
    notReplayed: checks.flatMap(({ name }) => {
      const reason = reasons.get(name);
      return reason === undefined ? [] : [{ name, reason, why: WHY[reason] }];
    }),
  };
}

function obstacle(check: ResolvedCheck): Reason | undefined {
  const { work, stages } = check;
  const definition =
    work.kind === "builtin" ? builtinChecks.find(({ name }) => name === check.name) : undefined;
  const need = definition?.needs ?? needOf(check, definition);
  if (need !== "nothing") return need;
  if (check.inPlace) return "in-place";
  const judgesCommits = stages.some((stage) => GATE_STAGES.includes(stage) || stage === "commit-msg");
  return judgesCommits && !placeholdersOf(work).includes("{args}") ? undefined : "stage";
}

function needOf(check: ResolvedCheck, definition?: BuiltinCheck): Need | "nothing" {
  if (check.validates === "issue") return "issue";
  if (check.validates === "body" || check.requiresOpenPr) return "pull-request";
  if (definition !== undefined) return definition.usesForge ? "forge" : "nothing";
  return VARIABLES.find(([, names]) => declares(check, ...names))?.[0] ?? "nothing";
}

/** Without what describes the present, or lifts a rule for it: a branch, a pull request, an escape. */
export function timeless(env: Env): Env {
  return omitEnv(env, [
    // The runner hands no token to these checks, and must still know one when it is printed.
    ...VARIABLES.flatMap(([need, names]) => (need === "forge" ? [] : names)),
    ...builtinChecks.flatMap((definition) => definition.env ?? []),
    ...["VINAYA_CHECK_EXCLUDE", "GITHUB_BASE_REF", "GITHUB_EVENT_NAME"],
  ]);
}
