import type { Pack } from "../../kit/index.js";
import { conventionalCommitCheck } from "./check.js";

export const conventionalCommit: Pack = {
  name: "conventional-commit",
  summary: "Holds commit messages to Conventional Commits, with the verdicts of commitlint.",
  details: `Switch it on with \`packs: { conventional-commit: true }\`, and run \`vinaya install\` for the \`commit-msg\` hook. Commitlint need not be installed, and \`vinaya migrate\` [carries its config over](../migrating/commitlint.md).

\`\`\`yaml
packs:
  conventional-commit:
    rules:
      scope-enum: [2, always, [api, cli, docs]]
      header-max-length: [1, always, 72]
      body-max-line-length: [0]
    ignores: ["^Release "]
\`\`\``,
  checks: [conventionalCommitCheck],
};
