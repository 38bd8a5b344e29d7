import type { AgentGuard } from "../../kit/index.js";

export const memoryForge: AgentGuard = {
  name: "memory-forge",
  summary:
    "Sends what an agent writes or merges with `gh pr` and `glab mr` through `memory-pr` and `memory-privacy`.",
  why: "By the time CI runs, a title has been mailed out, and after a squash the branch's messages are gone.",
  details: `It acts on \`gh pr create\`, \`edit\` and \`merge\`, and on \`glab mr create\`, \`update\` and \`merge\`. A text may be spelled out, or come from a heredoc, from \`--body-file\` or from \`"$(cat <file>)"\`. When it cannot be known, or the forge does not answer for a merge, the call is denied. \`--web\` and pull requests of other repositories are left alone.

A merge is judged on the forge's copy of the pull request. A squash must be given its message, since the default one depends on the repository's settings. \`glab mr merge\` counts as a squash only with \`--squash\`.

\`rings.ring1_forgeWriteInterception: false\` switches this off, as it does for \`vinaya pr\`.`,
  codes: {
    "pr-text-unreadable": {
      meaning: "The text of the pull request cannot be known without running the command.",
      cure: "Write the body to a file in one command, and name that file in the next.",
    },
  },
};
