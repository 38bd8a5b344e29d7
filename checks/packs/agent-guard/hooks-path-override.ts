import type { AgentGuard } from "../../kit/index.js";

export const hooksPathOverride: AgentGuard = {
  name: "hooks-path-override",
  summary: "Denies an agent's command that points git at other hooks.",
  why: "With another `core.hooksPath`, git runs none of the repository's hooks and says nothing about it.",
  details: `The setting counts in any letter case, whether it is given by \`git -c\`, \`--config-env\` or the \`GIT_CONFIG_*\` variables, or set or unset with \`git config\`. Removing or renaming the whole section \`core\` counts too. Reading the setting is fine.

\`agent-guard\` and \`commit-discipline\` share this guard.`,
  codes: {
    "hooks-path-override": {
      meaning: "An agent's command sets or unsets `core.hooksPath`.",
      cure: "Run git with the hooks that are installed. If they are broken, `vinaya doctor` says why.",
    },
  },
};
