import { Argument, type Command } from "commander";
import { addCommand, type Finish } from "./values.js";

export function addExplain(program: Command, finish: Finish): void {
  addCommand(program, "explain", "say what a check refuses, why, and how to recover")
    .argument("<topic>", "a check, a pack, or the code of a finding or an error")
    .action(async (topic: string, flags) =>
      finish(await (await import("../explain.js")).explain(topic, flags)),
    );
}

export function addCompletion(program: Command, finish: Finish): void {
  program
    .command("completion")
    .description("print the script that makes a shell complete commands, flags and check names")
    .addArgument(new Argument("<shell>", "the shell").choices(["bash", "zsh", "fish"]))
    .action(async (shell) => finish((await import("../completion.js")).printCompletionScript(shell)));
  program
    .command("__complete <shell> [words...]", { hidden: true })
    .action(async (shell, words) =>
      finish(await (await import("../completion.js")).complete(program, shell, words)),
    );
}
