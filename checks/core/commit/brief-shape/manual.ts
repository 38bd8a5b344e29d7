import { BODY_LIMIT_CODES } from "../../../formats/body/index.js";
import type { CodeHelp, Finding } from "../../../kit/index.js";

export const DETAILS = `A brief is the written instruction that a change is reviewed against. Which text counts as the brief depends on the branch:

| Branch | What is graded |
|---|---|
| \`task/issue-<n>\` or \`task/<tranche>/<id>\` | The frozen brief on the Issue that the body closes first, or the body itself if that Issue does not exist. |
| Any other | The body, if it has at least two of: a surface map, a documentation list, stop conditions and the autonomy clause. |

An empty body always passes. Headings are of level 1 to 4 and are found by keyword, in any letter case. "Section 4" is the one whose heading starts with \`4.\`. Text in code or in an HTML comment does not count, except where the table says so.

| Rule | The brief needs |
|---|---|
| Tier | \`Tier:\` with 0 (code only), 1 (docs or specs too) or 3 (highest impact). |
| Header | \`For:\` and \`Project:\`, each with a value, above the first \`##\` heading. |
| Sections | Headings that contain \`Surface map\`, \`Documentation update\` (or \`Doc update\`) and \`Stop conditions\`. |
| Autonomy | The words "do not stop to ask clarifying questions". |
| Worktree | \`git worktree add\`, in code or out of it. |
| Test plan | A \`Test Plan\` heading or field with \`Test Plan: unit-tests-only\`, a fence of commands, or items tagged \`**[principal]**\` or \`**[agent]**\`. \`unit-tests-only\` cannot stand beside tagged checkboxes, and a principal's item cannot start with \`None\`. |
| Closes | On a task branch, a closing reference of its own, such as \`Closes #12\`. |
| Objectives | \`## Objectives\` with lines \`O1. <sentence>\`, \`O2. …\`, the same as the Issue's. Section 6 cites each, as in \`Part 1 (O1, O2)\`, and cites no other. Off a task branch the section is optional and is not compared. The rule is skipped when the Issue has no valid list. |
| Line references | No \`file.ext:123\`, even in inline code. Code blocks and the Premise block may have them. |
| Command output | In sections 5 and 6, a fence of output after each fence that starts with \`export\`, \`bun\`, \`gh\`, \`git\`, \`grep\`, \`sed\`, \`cat\`, \`diff\` or \`vinaya\`, other than \`git worktree add\`. |
| Consumer tests | When section 4 names a path in a workspace package (inline code counts): a \`*.test.*\` path there for each package that depends on it, or \`consumer-tests: none — <reason>\`. |
| Defeat cases | When section 4 names a \`check-<name>\` script, \`git push\`, or a \`gh\` or \`vinaya\` command that writes a pull request or Issue (inline code counts): a \`Defeat cases:\` line in section 6. |
| Agent boxes | No checkbox tagged \`**[agent]**\`. |

To freeze a brief, a principal runs \`vinaya issue brief <n> --body-file brief.md\`. That applies these rules and posts a comment of this form on the Issue, which nobody may edit afterwards:

\`\`\`markdown
<!-- aeg:brief:v1 -->
Brief hash: <sha256>
<the brief>
\`\`\`

The hash is the SHA-256 of everything below the second line, with LF line ends and with the white space at its end reduced to one newline.

To revise a brief, run the command again, which posts the next version. The highest version is in force, and of equal ones the newest. Principals come from the config on the forge's default branch. On a task branch the check fails when that list is empty or the forge does not answer.

The \`gateCutovers\` options let work that is already under way finish. A run with no pull request number is never exempt from the two that go by it.`;

export const CODES = {
  "brief-unlinked": {
    meaning: "On a task branch, the pull request body closes no Issue.",
    cure: "Add `Closes #<n>` to the body, outside code.",
  },
  "brief-not-frozen": {
    meaning: "The linked Issue has no unedited brief comment by a principal.",
    cure: "Have a principal run `vinaya issue brief <n> --body-file <path>`.",
  },
  "brief-hash-mismatch": {
    meaning: "The frozen brief does not have the hash that its comment states.",
    cure: "Have a principal freeze it again with `vinaya issue brief`.",
  },
  "brief-no-principals": {
    meaning: "The default branch's config names no principals, so nobody can freeze a brief.",
    cure: "List the trusted logins under `principals` and merge that into the default branch.",
  },
  "brief-fetch-failed": {
    meaning: "The Issue, its comments or the principals could not be read from the forge.",
    cure: "Restore access to the forge and run the check again.",
  },
  "brief-tier": {
    meaning: "The brief has no tier, or one other than 0, 1 and 3.",
    cure: "Write `Tier: 0`, `Tier: 1` or `Tier: 3`.",
  },
  "brief-header": {
    meaning: "`For:` or `Project:` is missing or empty.",
    cure: "Give both a value above the first `##` heading.",
  },
  "brief-section-missing": {
    meaning: "The surface map, the documentation list or the stop conditions have no heading.",
    cure: "Add the section that the finding names.",
  },
  "brief-autonomy": {
    meaning: "The brief lacks the autonomy clause.",
    cure: 'Add the words "do not stop to ask clarifying questions".',
  },
  "brief-worktree": {
    meaning: "The brief does not say how to make a worktree for the task.",
    cure: "Add the `git worktree add` command that starts the work.",
  },
  "brief-test-plan": {
    meaning: "The test plan is missing, has nothing to carry out, or contradicts itself.",
    cure: "Give it `Test Plan: unit-tests-only`, a fence of commands or real tagged items.",
  },
  "brief-closes": {
    meaning:
      "A task's brief has no closing reference of its own, or is about to be frozen on an Issue that it does not close.",
    cure: "Add `Closes #<n>` to the brief, outside code.",
  },
  "brief-objectives": {
    meaning: "The Objectives section is missing or malformed.",
    cure: "Under `## Objectives`, write one `O<n>. <sentence>` to a line, counting from 1.",
  },
  "brief-objectives-differ": {
    meaning: "The brief's objectives are not those of the Issue.",
    cure: "Copy the Issue's objectives into the brief word for word.",
  },
  "brief-parts": {
    meaning: "No Part cites an objective, or a Part cites one that does not exist.",
    cure: "In section 6, cite each objective as in `Part 1 (O1, O2)`.",
  },
  "brief-line-reference": {
    meaning: "The brief points at code by a line number, which the next edit makes wrong.",
    cure: "Name the function or quote the text instead.",
  },
  "brief-command-output": {
    meaning: "A fence of commands in section 5 or 6 is not followed by its output.",
    cure: "Run the commands and put what they print in the next fence.",
  },
  "brief-consumer-tests": {
    meaning: "Section 4 touches a workspace package but names no test in a package that depends on it.",
    cure: "Name such a test in section 4, or write `consumer-tests: none — <reason>` there.",
  },
  "brief-workspaces-unreadable": {
    meaning: "A workspace manifest does not parse, so a package's dependents are unknown.",
    cure: "Correct the manifest and commit it.",
  },
  "brief-defeat-cases": {
    meaning:
      "Section 4 names a gate or a write to the forge, and section 6 does not say how it could be defeated.",
    cure: "Add a `Defeat cases:` line to section 6.",
  },
  "brief-agent-box": {
    meaning: "A checkbox is tagged `**[agent]**`, so the agent would vouch for its own work.",
    cure: "Replace the checkbox with the command, in a fence.",
  },
  ...BODY_LIMIT_CODES,
} satisfies Record<string, CodeHelp>;

export type BriefFinding = Finding<keyof typeof CODES>;
