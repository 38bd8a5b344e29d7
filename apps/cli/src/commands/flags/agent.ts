import { type Command, Option } from "commander";
import { AGENTS } from "../../start/plain-agent.js";
import type { Finish } from "./values.js";

export function addAgent(program: Command, finish: Finish): void {
  const agent = program.command("agent").description("hold a coding agent to the policy before it acts");
  agent
    .command("hook")
    .description("judge the call that an agent describes on standard input")
    .addOption(new Option("--agent <name>", "the agent that asks, if its input does not tell").choices(AGENTS))
    .action(async (flags) => finish(await (await import("../agent-hook.js")).agentHook(flags)));
}
