import type { Pack } from "../../kit/index.js";
import { conflictMarkers } from "../hygiene/conflict-markers.js";
import { aiCoauthor } from "./ai-coauthor.js";
import { commitBody } from "./body/index.js";
import { guards } from "./guards.js";
import { commitSubject } from "./subject.js";
import { wipPush } from "./wip-push.js";

export const commitDiscipline: Pack = {
  name: "commit-discipline",
  summary: "Holds each commit message to a schema that says why the change was made and how it was proved.",
  details: `\`\`\`
Keep the basket when a session expires

Shoppers who paused for half an hour came back to an empty basket,
and most of them left without filling it again.

Slice: session store + spec
Tests: test/basket.test.ts
Red-then-green: test/basket.test.ts:18 # outlives its session
Verified: red-then-green
\`\`\`

A message has a subject, a WHY and trailers. A small commit needs only the subject, and one without behaviour only a WHY and a token such as \`Slice: docs-only\`. A refusal comes with a skeleton for the files at hand.

Switch the pack on with \`packs: { commit-discipline: true }\` in the config, then run \`vinaya upgrade\` for its git hooks. Options take the place of \`true\`, and a list replaces its default:

\`\`\`yaml
packs:
  commit-discipline:
    trivialInsertions: 10
    specExtensions: [.ts, .rs]
    testPatterns: ["it {quoted}", "fn {name}("]
checks:
  ai-coauthor: false
\`\`\`

## What is judged

| Where | Messages | Compared with |
|---|---|---|
| \`commit-msg\`, the agent hook | The one being written | \`HEAD\`, or its parent in an amend |
| \`pre-push\` | Those of your own commits that are neither on the branch pushed to nor on the remote's default branch | Each commit's first parent |
| CI | Those of all commits since the base | Each commit's first parent |

To try a message against what is staged, run \`vinaya check --all --local --message-file <file>\`.

Comment lines, and everything from git's scissors line on, are not read. Line ends, a BOM and the Unicode form make no difference.

\`commit-subject\` and \`commit-body\` pass over merges, reverts, the subjects that \`--fixup\` and \`--squash\` write, and picks made with \`git cherry-pick -x\`.

## Escapes

An escape that changes a verdict leaves a warning and is logged as a bypass. A variable must be exactly \`1\`.

| Lifts | Escape |
|---|---|
| \`commit-subject\`, \`commit-body\` | The trailer \`Discipline: skip due to rebase\`, for old commits that a rebase rewrote |
| \`subject-conjunction\` | \`GIT_DISCIPLINE_ALLOW_CONJUNCTION\`, or \`# allow-conjunction: <reason>\` in the message |
| \`ai-coauthor\` | \`GIT_DISCIPLINE_ALLOW_AI_COAUTHOR\` |
| \`conflict-markers\` | \`GIT_DISCIPLINE_ALLOW_CONFLICT_MARKERS\`, or \`# allow-conflict-markers\` in an agent's command |
| \`wip-push\` | \`GIT_DISCIPLINE_ALLOW_WIP_PUSH\`, or \`# allow-wip-push\` in an agent's command |`,
  checks: [commitSubject, commitBody, aiCoauthor, conflictMarkers, wipPush],
  guards,
  hooks: ["prepare-commit-msg", "post-commit"],
};
