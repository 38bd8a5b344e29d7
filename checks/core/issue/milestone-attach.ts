import { trancheOf } from "../../formats/task-branch.js";
import { type BuiltinCheck, commaList, defineCheck, numberIn, shellWord } from "../../kit/index.js";
import { given, ISSUE_CODES, ON_ISSUES } from "./given.js";

export const issueMilestoneAttach: BuiltinCheck = defineCheck({
  name: "issue-milestone-attach",
  summary: "Refuses an edit that leaves a tranche task outside its tranche's Milestone.",
  why: "A Milestone shows how far a tranche has come only if all of its tasks are in it.",
  details: `A tranche's Milestone is the open one with the tranche's name for a title, or else one whose description lists it:

\`\`\`markdown
### Tranche intents
- q3: make refunds safe
\`\`\`

\`vinaya issue\` looks it up and passes its title as \`RESOLVED_MILESTONE_TITLE\`. An Issue with no \`vinaya/tranche:<tranche>\` label passes, and so does a tranche with no Milestone.

Only edits are judged. An Issue that is created in a tranche, or moved into one, is put in the Milestone without being asked.`,
  codes: {
    "issue-milestone-wrong": {
      meaning: "A tranche task is in no Milestone, or in another than its tranche's.",
      cure: "Add `--milestone <title>` to `vinaya issue edit`.",
    },
    ...ISSUE_CODES,
  },
  env: ["ISSUE_LABELS", "ISSUE_NUMBER", "CURRENT_MILESTONE_TITLE", "RESOLVED_MILESTONE_TITLE"],
  ...ON_ISSUES,

  run({ env }) {
    const tranche = trancheOf(commaList(given(env, "ISSUE_LABELS")));
    const { CURRENT_MILESTONE_TITLE: current, RESOLVED_MILESTONE_TITLE: due } = env;
    if (tranche === undefined || !due || current === due) return [];
    const number = numberIn(env.ISSUE_NUMBER);
    const flag = `--milestone ${shellWord(due)}`;
    return [
      {
        code: "issue-milestone-wrong" as const,
        message: `The tranche ${tranche} has the Milestone "${due}", and this task would be in ${current ? `"${current}"` : "none"}.`,
        hint:
          number === undefined
            ? `Give \`vinaya issue edit\` the flag ${flag}.`
            : `Repeat the edit with ${flag}. To change only that, run: vinaya issue edit ${number} ${flag}`,
      },
    ];
  },
});
