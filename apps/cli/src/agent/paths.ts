import type { Agent } from "./types.js";

export const AGENTS: readonly Agent[] = ["claude", "codex", "cursor"];

export const AGENT_FOLDER = ".vinaya/agent";
export const SCRIPT_PATH = `${AGENT_FOLDER}/hook.sh`;

/** Where each agent keeps the hooks that a project shares. */
export const SETTINGS_PATHS: Readonly<Record<Agent, string>> = {
  claude: ".claude/settings.json",
  codex: ".codex/hooks.json",
  cursor: ".cursor/hooks.json",
};
