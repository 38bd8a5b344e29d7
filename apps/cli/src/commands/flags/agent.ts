import { Argument, type Command, Option } from "commander";
import { AGENTS } from "../../agent/paths.js";
import { asking } from "./lifecycle.js";
import type { Finish } from "./values.js";

export function addAgent(program: Command, finish: Finish): void {
  const agent = program.command("agent").description("hold a coding agent to the policy before it acts");
  const changing = (name: string, description: string): Command =>
    asking(agent, name, description).addArgument(new Argument("<agent>", "the coding agent").choices(AGENTS));
  changing(
    "install",
    "add the hook to the agent's project settings, and switch on the pack agent-guard",
  ).action(async (name, flags) =>
    finish(await (await import("../agent-install.js")).agentInstall(name, flags)),
  );
  changing("uninstall", "take the hook out of the agent's project settings").action(async (name, flags) =>
    finish(await (await import("../agent-install.js")).agentUninstall(name, flags)),
  );
  agent
    .command("hook")
    .description("judge the call that an agent describes on standard input")
    .addOption(
      new Option("--agent <name>", "the agent that asks, if its input does not tell").choices(AGENTS),
    )
    .action(async (flags) => finish(await (await import("../agent-hook.js")).agentHook(flags)));
}
