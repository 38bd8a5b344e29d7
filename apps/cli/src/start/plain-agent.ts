// The command lines of the agent hook, which are simple enough to read without a parser.
import { AGENTS } from "../agent/paths.js";
import type { Agent } from "../agent/types.js";

export function plainAgent(args: readonly string[]): Agent | undefined {
  return args.length === 4 && args[2] === "--agent" ? AGENTS.find((name) => name === args[3]) : undefined;
}

export function isPlainAgentHook(args: readonly string[]): boolean {
  return args[0] === "agent" && args[1] === "hook" && (args.length === 2 || plainAgent(args) !== undefined);
}
