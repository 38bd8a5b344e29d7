import { taskOf } from "../../formats/task-branch.js";
import { type BuiltinCheck, defineCheck, type Finding } from "../../kit/index.js";
import { findTask } from "../shared/task.js";

export const branchTopology: BuiltinCheck = defineCheck({
  name: "branch-topology",
  summary: "Refuses a task branch whose name leads to no Issue.",
  why: "The branch's name is what ties the work to its task. A slip in it is cheap to mend before the pull request exists.",
  details: `| Branch | Its Issue |
|---|---|
| \`task/issue-<n>\` | Issue \`<n>\`. |
| \`task/<tranche>/<id>\` | The one labelled \`vinaya/tranche:<tranche>\` and titled \`[<tranche>] <id> — <summary>\`. |

The Issue may be open or closed. Ids are compared as text, so \`02\` is not \`2\`. In a push, the name on the remote counts.

Any other branch passes with no request, as does a repository with no forge. When the forge does not answer, the check warns; a push waits less than 2 seconds for it.`,
  codes: {
    "task-missing": {
      meaning: "The branch is named for a task that the forge does not have.",
      cure: "Open, label or retitle the task's Issue, or rename the branch.",
    },
    "task-lookup-failed": {
      meaning: "A warning: the forge did not answer, so the task may or may not exist.",
      cure: "Restore the connection or the token, and run the check again.",
    },
  },
  env: ["BRANCH"],
  usesForge: "optional",
  scope: "full",
  timeoutMs: 30_000,

  async run({ branch, forge }): Promise<Finding<"task-missing" | "task-lookup-failed">[]> {
    const task = taskOf(branch);
    if (task === undefined) return [];
    const found = await findTask(forge, task);
    if (!found.ok) {
      const { code, message, hint } = found.problem;
      if (code === "forge-none") return [];
      return [
        {
          code: "task-lookup-failed",
          severity: "warning",
          message: `The task of ${branch} was not looked up. ${message}`,
          hint,
        },
      ];
    }
    if ("issue" in found.value) return [];
    const { missing, hint } = found.value;
    return [{ code: "task-missing", message: `${branch} names no task. ${missing}`, hint }];
  },
});
