import type { Policy } from "../../../policy/types.js";
import type { Project } from "../../project.js";
import { type Jobs, MEMORY_MERGED, SCHEDULED_AUDITS } from "../jobs.js";
import type { Mapping } from "../render.js";
import { checkout, keepEvents, READ_ONLY, RUNNER, renderWorkflow, setupSteps, TOKEN } from "./steps.js";

const DEFAULT_BRANCH = "github.event.repository.default_branch";
const PUSHED = `github.event_name == 'push' && github.ref_name == ${DEFAULT_BRANCH}`;

const WHY_EVERY_BRANCH = [
  "A trigger cannot name the default branch, so the direct-push job picks out the pushes to it.",
  "That job is in no concurrency group, which would drop one push's run for a later one's.",
];

export function auditsWorkflow(
  policy: Policy,
  project: Project,
  { directPush, memoryMerged, scheduledAudits }: Jobs,
): string {
  return renderWorkflow(directPush ? WHY_EVERY_BRANCH : [], {
    name: "Vinaya audits",
    on: {
      push: directPush || memoryMerged ? { branches: ["**"] } : undefined,
      schedule: scheduledAudits ? [{ cron: "0 2 * * *" }] : undefined,
      workflow_dispatch: null,
    },
    permissions: {},
    jobs: {
      "direct-push": directPush ? directPushJob(policy, project) : undefined,
      "memory-merged": memoryMerged ? memoryMergedJob(policy, project) : undefined,
      scheduled: scheduledAudits ? scheduledJob(policy, project) : undefined,
    },
  });
}

/** A run by hand may be started on any branch, and audits the default branch's tip all the same. */
function directPushJob(policy: Policy, project: Project): Mapping {
  return {
    name: "vinaya audit direct-push",
    if: `github.event_name == 'workflow_dispatch' || (${PUSHED})`,
    "runs-on": RUNNER,
    permissions: { ...READ_ONLY, issues: "write" },
    steps: [
      checkout({ ref: `\${{ github.event.after || ${DEFAULT_BRANCH} }}`, "fetch-depth": 0 }),
      ...setupSteps(policy, project),
      {
        name: "Look for the commit's pull request",
        run: 'vinaya audit direct-push --sha "$SHA"',
        env: { ...TOKEN, SHA: "${{ github.event.after || 'HEAD' }}" },
      },
      ...keepEvents(policy, "direct-push"),
    ],
  };
}

function memoryMergedJob(policy: Policy, project: Project): Mapping {
  const branch = "${{ github.ref_name }}";
  return {
    name: "vinaya check memory-merged",
    if: PUSHED,
    "runs-on": RUNNER,
    permissions: { contents: "read" },
    steps: [
      checkout({ ref: "${{ github.event.after }}", "fetch-depth": 0 }),
      ...setupSteps(policy, project),
      {
        name: "Look for memory that a merge has dropped",
        run: MEMORY_MERGED,
        env: { BEFORE: "${{ github.event.before }}", BRANCH: branch, CI_DEFAULT_BRANCH: branch },
      },
      ...keepEvents(policy, "memory-merged"),
    ],
  };
}

function scheduledJob(policy: Policy, project: Project): Mapping {
  return {
    name: SCHEDULED_AUDITS,
    if: "github.event_name != 'push'",
    "runs-on": RUNNER,
    permissions: { contents: "read", "pull-requests": "write", issues: "write" },
    // Two at once could each open the Issue.
    concurrency: { group: "vinaya-audits-scheduled", "cancel-in-progress": false },
    steps: [
      checkout({ ref: `\${{ ${DEFAULT_BRANCH} }}`, "fetch-depth": 0 }),
      ...setupSteps(policy, project),
      { name: "Run the audits", run: SCHEDULED_AUDITS, env: TOKEN },
      ...keepEvents(policy, "scheduled"),
    ],
  };
}
