import { type BuiltinCheck, type Change, defineCheck, isAddition } from "../../kit/index.js";
import { adviceFor, gitOn } from "../shared/advice.js";
import { planDepth, tranchesOption } from "../shared/plans.js";
import { UNKNOWN_CHANGES_CODES, unknownChanges } from "../shared/unknown-changes.js";

const FAULTS = {
  "plan-file-added": "is a new plan file",
  "plan-file-edited": "is a plan file and was edited",
  "token-file-added": "is a new record of token use",
};

export const noDiskState: BuiltinCheck = defineCheck({
  name: "no-disk-state",
  summary: "Refuses files that keep the status of tasks in the repository.",
  why: "Issues and pull requests already say where each task stands. A second copy in a file falls behind them, and every branch conflicts on it.",
  details: `| Path | Added | Edited |
|---|---|---|
| A \`.md\` file right in \`paths.tranches\` | refused | refused |
| A \`.md\` file in a folder below it | refused | allowed |
| \`*.tokens.md\`, anywhere else | refused | allowed |

A file that is renamed or copied counts as added under its new name. Deleting is always allowed.`,
  codes: {
    "plan-file-added": {
      meaning: "A Markdown file was added in or below the folder of plans.",
      cure: "Put its content in an Issue, and take the file out of git.",
    },
    "plan-file-edited": {
      meaning: "A Markdown file right in the folder of plans was edited.",
      cure: "Put the update in an Issue, and restore the file or delete it.",
    },
    "token-file-added": {
      meaning: "A file whose name ends in `.tokens.md` was added.",
      cure: "Put the figures in the pull request, and take the file out of git.",
    },
    ...UNKNOWN_CHANGES_CODES,
  },
  options: { tranches: tranchesOption },
  env: ["BASE_SHA", "VINAYA_PUSH_REFS"],
  run(context) {
    if (context.changed === undefined) return [unknownChanges];
    const advice = adviceFor(context);
    return context.changed.flatMap((change) => {
      const code = faultOf(change, context.options.tranches);
      if (code === undefined) return [];
      const { path } = change;
      const undo = isAddition(change)
        ? gitOn("rm -f --cached", path)
        : gitOn(`restore --staged --source=${context.base?.id ?? "HEAD"}`, path);
      return {
        code,
        message: `${path} ${FAULTS[code]}, but the status of tasks belongs on the forge.`,
        hint: `Move what it says to an Issue or the pull request. To take it out of the change and keep your copy on disk, ${advice.run([undo])}`,
        file: path,
      };
    });
  },
});

function faultOf(change: Change, tranches: string): keyof typeof FAULTS | undefined {
  const depth = planDepth(tranches, change.path);
  if (!isAddition(change)) {
    return change.status === "modified" && depth === "direct" ? "plan-file-edited" : undefined;
  }
  if (change.path.endsWith(".tokens.md")) return "token-file-added";
  return depth === undefined ? undefined : "plan-file-added";
}
