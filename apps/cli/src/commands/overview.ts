// What `vinaya --help` shows, on one screen.
import type { Command } from "commander";

const EVERYDAY = ["init", "check", "commit", "pr", "explain", "doctor", "report"];

/** A command that is named nowhere here is listed last, under "Other". */
const TOPICS: Readonly<Record<string, readonly string[]>> = {
  "Set-up": ["migrate", "install", "upgrade", "eject", "new", "cache", "completion"],
  Workflows: ["test", "session", "memory", "issue"],
  Agents: ["agent", "mcp", "discipline"],
  Oversight: ["log", "replay", "audit", "verdict"],
};

export function overview(program: Command): string {
  const described = new Map(
    program
      .createHelp()
      .visibleCommands(program)
      .map((command) => [command.name(), command.description()]),
  );
  const placed = [...EVERYDAY, ...Object.values(TOPICS).flat()];
  const topics = Object.entries({
    ...TOPICS,
    Other: [...described.keys()].filter((name) => !placed.includes(name)),
  });
  const row = (left: string, right = ""): string => `  ${left.padEnd(11)}${right}`;
  return [
    "Usage: vinaya <command> [options]",
    "",
    program.description(),
    "",
    "Every day:",
    ...EVERYDAY.map((name) => row(name, described.get(name))),
    "",
    "More commands:",
    ...topics.flatMap(([topic, names]) => (names.length > 0 ? row(topic, names.join(", ")) : [])),
    "",
    "For one command: vinaya <command> --help. For the version: vinaya --version",
    "",
  ].join("\n");
}
