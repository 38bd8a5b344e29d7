import { type Outcome, ok } from "../../../../../checks/kit/index.js";
import { MESSAGE_STAGES } from "../../policy/stages.js";
import type { Policy, ResolvedCheck } from "../../policy/types.js";
import type { GateRequest } from "../request.js";

/** The checks that a run lists, in resolved order. Those left out are neither shown nor counted. */
export async function selectChecks(
  policy: Policy,
  { select, stage }: Pick<GateRequest, "select" | "stage">,
): Promise<Outcome<ResolvedCheck[]>> {
  if (select.kind === "validates")
    return ok(policy.checks.filter(({ validates }) => validates === select.subject));
  if (select.kind === "among") {
    // A commit has been through pre-commit by the time that its message is judged.
    const passed = stage === "commit-msg" ? ["pre-commit", stage] : [stage];
    return ok(
      policy.checks.filter(({ name, validates, stages }) =>
        select.names.includes(name)
          ? stages.some((each) => passed.includes(each))
          : select.messages &&
            stages.includes(stage) &&
            (validates === "message" || (validates === "body" && stage === "commit-msg")),
      ),
    );
  }
  if (select.kind === "all") {
    const listed = policy.checks.filter(
      (check) => !check.ownWorkflow && !select.without?.includes(check.name),
    );
    return ok(listed.filter((check) => belongsTo(stage, check)));
  }

  const known = policy.checks.map(({ name }) => name);
  const unknown = select.names.find((name) => !known.includes(name));
  if (unknown === undefined) return ok(policy.checks.filter(({ name }) => select.names.includes(name)));
  return (await import("../../policy/from-files.js")).whyAbsent(unknown, policy);
}

function belongsTo(stage: string, check: ResolvedCheck): boolean {
  if (check.stages.includes(stage)) return check.validates !== "message" || MESSAGE_STAGES.includes(stage);
  if (check.validates === "message") return MESSAGE_STAGES.includes(stage);
  return stage !== "commit-msg";
}
