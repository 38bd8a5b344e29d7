// Every command, as `vinaya --help` groups them. Hints know a command by these names too.

export const EVERYDAY: readonly string[] = ["init", "check", "commit", "pr", "explain", "doctor", "report"];

export const TOPICS: Readonly<Record<string, readonly string[]>> = {
  "Set-up": ["migrate", "install", "upgrade", "eject", "new", "cache", "completion"],
  Workflows: ["test", "session", "memory", "issue"],
  Agents: ["agent", "mcp", "discipline"],
  Oversight: ["log", "replay", "audit", "verdict"],
};

export const COMMAND_NAMES: readonly string[] = [...EVERYDAY, ...Object.values(TOPICS).flat()];
