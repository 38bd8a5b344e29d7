import type { Pack } from "../../kit/index.js";
import { atomicCommit } from "./atomic-commit.js";
import { conflicts, warnings } from "./conflicts.js";
import { noBypass } from "./no-bypass.js";
import { options } from "./options.js";
import { pushAfterCommit } from "./push-after-commit.js";
import { sessionIssue } from "./session-issue.js";
import { testBeforeCommit } from "./test-before-commit.js";

export const workSession: Pack = {
  name: "work-session",
  summary: "Ties every change to an Issue, and has it tested, committed in small pieces and pushed.",
  details: `Switch it on with \`packs: { work-session: true }\`, and run \`vinaya upgrade\` for its hooks.

\`\`\`yaml
packs:
  work-session:
    test:
      commands: [npm test]
      exempt: ["*.md"]
    atomic:
      domains:
        billing: [packages/invoices, packages/tax]
\`\`\`

Each finding starts with its level, as in \`[L3]\`. Level 1 is a warning, and the others refuse. Files in \`context.dir\` count for no rule.

## Beside other packs

| With | Result |
|---|---|
| \`allowSnapshot: true\` of \`commit-template\` | The config is refused with \`pack-conflict\`, unless \`test.required\` is false. |
| \`commit-discipline\` | \`vinaya doctor\` warns of \`pack-overlap\`. Every refusal of either pack stands. |`,
  checks: [sessionIssue, testBeforeCommit, atomicCommit, pushAfterCommit, noBypass],
  options,
  hooks: ["prepare-commit-msg", "commit-msg", "post-commit", "post-merge"],
  conflicts,
  warnings,
};
