import { oddSpaceNote } from "../../formats/odd-space.js";
import { trancheLabel, trancheOf, trancheTaskOf } from "../../formats/task-branch.js";
import { type BuiltinCheck, commaList, defineCheck } from "../../kit/index.js";
import { given, ISSUE_CODES, ON_ISSUES } from "./given.js";

const TYPES = "Build, Chore, Docs, Feat, Fix, Perf, Plan, Refactor, Revert, Style, Test";
const TYPED = new RegExp(`^(?:${TYPES.replaceAll(", ", "|")})(?:\\([a-z0-9-]+\\))?: +\\S`);

export const issueTitleGrammar: BuiltinCheck = defineCheck({
  name: "issue-title-grammar",
  summary: "Refuses a task Issue whose title names neither its tranche nor its type.",
  why: "A task branch finds its Issue by the title, and a list of tasks is only easy to scan when the titles have one form.",
  details: `A title has one of these forms:

| Form | Example |
|---|---|
| \`[<tranche>] <id> — <text>\` | \`[q3] 2 — Cap refunds\` |
| \`Type: <text>\` | \`Fix: cap refunds\` |
| \`Type(scope): <text>\` | \`Fix(api): cap refunds\` |

A tranche's name takes lower-case letters, digits, \`.\`, \`_\` and \`-\`; a scope takes lower-case letters, digits and \`-\`. The dash may also be \`–\`, or \`-\` between spaces. The types, in this letter case, are ${TYPES}.`,
  codes: {
    "issue-title-invalid": {
      meaning: "The title has none of the allowed forms.",
      cure: "Write it as `[<tranche>] <id> — <text>`, `Type: <text>` or `Type(scope): <text>`.",
    },
    "issue-tranche-mismatch": {
      meaning:
        "A warning: the title and the labels do not name the same tranche, so no tranche branch finds it.",
      cure: "Give the Issue both the label `vinaya/tranche:<tranche>` and a title that starts with `[<tranche>]`.",
    },
    ...ISSUE_CODES,
  },
  env: ["ISSUE_TITLE", "ISSUE_LABELS"],
  ...ON_ISSUES,

  run({ env }) {
    const title = given(env, "ISSUE_TITLE").trim();
    const labels = env.ISSUE_LABELS === undefined ? undefined : commaList(env.ISSUE_LABELS);
    const labelled = labels && trancheOf(labels);
    const titled = trancheInTitle(title);
    const form = `\`[${labelled ?? "<tranche>"}] <id> — <text>\``;
    if (/[\r\n]/.test(title) || (titled === undefined && !TYPED.test(title))) {
      return [
        {
          code: "issue-title-invalid" as const,
          message: `The title "${title}" has none of the forms of a task's title.${oddSpaceNote(title)}`,
          hint: `Give --title one line of the form ${form}, \`Type: <text>\` or \`Type(scope): <text>\`, with the tranche or scope in lower case. The types are ${TYPES}.`,
        },
      ];
    }
    if (labels === undefined || (labelled ?? titled) === undefined || trancheTaskOf({ title, labels }))
      return [];
    return [
      {
        code: "issue-tranche-mismatch" as const,
        severity: "warning" as const,
        message: `The labels name ${named(labelled)} and the title ${named(titled)}, so no tranche's branch will find this Issue.`,
        hint:
          labelled === undefined
            ? `Add the label ${trancheLabel(titled ?? "")}.`
            : `Give it a title of the form ${form}, or correct the label.`,
      },
    ];
  },
});

/** A title counts as a tranche task's only if a branch could find it. */
function trancheInTitle(title: string): string | undefined {
  const [, slug] = /^\[([a-z0-9._-]+)\]/.exec(title) ?? [];
  return slug && trancheTaskOf({ title, labels: [trancheLabel(slug)] })?.tranche;
}

function named(tranche: string | undefined): string {
  return tranche === undefined ? "no tranche" : `the tranche ${tranche}`;
}
