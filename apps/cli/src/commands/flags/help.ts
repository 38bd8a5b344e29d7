import { Argument, type Command } from "commander";
import type { Finish } from "./values.js";

export function addExplain(program: Command, finish: Finish): void {
  program
    .command("explain")
    .description("say what a check refuses, why, and how to recover")
    .argument("<topic>", "a check's or a pack's name, or a finding's code")
    .option("--json", "print one JSON document")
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
