// What the Issue checks share: where they run, and how they read the Issue from their variables.
import { BODY_LIMIT_CODES, type Body, parseBody } from "../../formats/body/index.js";
import { type BuiltinCheck, CannotJudge, type CheckContext, type CodeHelp } from "../../kit/index.js";

type Env = CheckContext["env"];

export const ON_ISSUES: Pick<BuiltinCheck, "scope" | "validates" | "ownWorkflow"> = {
  scope: "full",
  validates: "issue",
  ownWorkflow: true,
};

export const ISSUE_CODES: Record<"issue-not-given", CodeHelp> = {
  "issue-not-given": {
    meaning: "The check was run by name, and the variable that holds the Issue is not set.",
    cure: "Run `vinaya issue create` or `vinaya issue edit` with `--validate-only`, or set the variable.",
  },
};

export const ISSUE_BODY_CODES: typeof ISSUE_CODES & typeof BODY_LIMIT_CODES = {
  ...ISSUE_CODES,
  ...BODY_LIMIT_CODES,
};

/** An empty variable is a fact about the Issue. An unset one means that there is no Issue to judge. */
export function given(env: Env, name: string): string {
  const value = env[name];
  if (value !== undefined) return value;
  throw new CannotJudge({
    code: "issue-not-given",
    message: `${name} is not set, so there is no Issue to judge.`,
    hint: `Set ${name}, or let \`vinaya issue create\` or \`vinaya issue edit\` supply it, with --validate-only.`,
  });
}

export function issueBody(env: Env): Body {
  return parseBody(given(env, "ISSUE_BODY"));
}
