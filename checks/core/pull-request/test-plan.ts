import {
  BODY_LIMIT_CODES,
  isBlank,
  isEmptyPlan,
  type Line,
  parseBody,
  taggedItems,
  testPlan,
} from "../../formats/body/index.js";
import { taskOf } from "../../formats/task-branch.js";
import { type BuiltinCheck, defineCheck, type Finding } from "../../kit/index.js";
import { NO_PULL_REQUEST_CODES, nothingJudged } from "../shared/no-pull-request.js";
import { headBranch } from "./lookups.js";

const MOST_QUOTED = 120;

const WAIT_CODES = {
  "test-plan-pending": {
    meaning: "A box in the test plan that is tagged for a principal is not ticked.",
    cure: "Ask a principal to take that step and tick the box.",
  },
  ...BODY_LIMIT_CODES,
} as const;

export const testPlanCheck: BuiltinCheck = defineCheck({
  name: "test-plan",
  summary:
    "Refuses a task's pull request that has no test plan, and shows the steps that wait for a principal.",
  why: "Some things only a person can try. Writing them down shows what is still owed, without turning the author's run red.",
  details: [
    "The plan is what lies between the `TEST-PLAN` markers, or else under each `Test Plan` heading or a field of that name, as far as the next heading of that level or a higher one. `Test Plan: unit-tests-only` is a whole plan, and a title with nothing under it is none. Only a task branch must have one, and an empty body passes.",
    "```markdown\n## Test Plan\n- [ ] **[principal]** Pay with a real card on staging\n```",
    "On any branch, each unticked box tagged `[principal]`, in bold or not, is reported as a wait. The check then shows as failed while the run passes; `principal-test-plan-wait` is what holds the merge. Other boxes are left alone.",
  ].join("\n\n"),
  codes: {
    "test-plan-missing": {
      meaning: "The body of a task branch's pull request has no test plan.",
      cure: "Add a `## Test Plan` section, or the line `Test Plan: unit-tests-only`.",
    },
    ...WAIT_CODES,
  },
  env: ["PR_BODY", "BRANCH"],
  requiresOpenPr: true,
  principalOwed: true,

  async run(context) {
    const text = (await context.body()) ?? "";
    if (isBlank(text)) return [];
    const plan = testPlan(parseBody(text));
    if (plan !== undefined && !isEmptyPlan(plan)) return waits(plan);
    if (taskOf(await headBranch(context)) === undefined) return [];
    return [
      {
        code: "test-plan-missing" as const,
        message: `The pull request's body has ${plan === undefined ? "no" : "an empty"} test plan, and a task needs one.`,
        hint: "Say under `## Test Plan` how the change is tested. If unit tests cover all of it, write there: Test Plan: unit-tests-only",
      },
    ];
  },
});

export const principalTestPlanWait: BuiltinCheck = defineCheck({
  name: "principal-test-plan-wait",
  summary: "Refuses a merge while a principal's box in the test plan is unticked.",
  why: "As a job of its own, it keeps a wait for a person apart from a fault that the author can mend.",
  details:
    "It reads the same boxes as `test-plan`, and nothing else. To use it, add `body-checks` to `ci.workflows` and make its job a required check. It sees that a box is ticked, and not who ticked it.",
  codes: { ...WAIT_CODES, ...NO_PULL_REQUEST_CODES },
  env: ["PR_BODY"],
  requiresOpenPr: true,
  ownWorkflow: true,

  async run(context) {
    const text = await context.body();
    return text === undefined
      ? nothingJudged(context, "principal-test-plan-wait")
      : waits(testPlan(parseBody(text)) ?? []);
  },
});

function waits(plan: readonly Line[]): Finding<"test-plan-pending">[] {
  return taggedItems(plan)
    .filter(({ tag, box }) => tag === "principal" && box === "unticked")
    .map(({ line, text }) => ({
      code: "test-plan-pending",
      pending: true,
      message: `Line ${line.number} of the body waits for a principal: ${text.length > MOST_QUOTED ? `${text.slice(0, MOST_QUOTED)}…` : text}`,
      hint: "Ask a principal to take this step and tick its box. Do not tick it for them.",
    }));
}
