import { type Command, InvalidArgumentError, Option } from "commander";
import { addCommand, type Finish } from "./values.js";

export function addDiscipline(program: Command, finish: Finish): void {
  const discipline = program
    .command("discipline")
    .description("the operator's switches for commit discipline");
  const session = (description: string): Option =>
    new Option("--session <id>", description).argParser(sessionId);

  for (const [name, description] of [
    ["disable", "leave the agent hook only its locks"],
    ["enable", "undo disable"],
  ] as const) {
    addCommand(discipline, name, description)
      .addOption(session("for this agent session").conflicts("global"))
      .option("--global", "for all of this user's sessions")
      .action(async (flags) => finish(await (await import("../discipline-switches.js")).toggle(name, flags)));
  }
  addCommand(discipline, "lock", "refuse commits and pushes in this repository")
    .argument("[reason...]", "what to tell whoever is refused")
    .action(async (words: string[], flags) =>
      finish(await (await import("../discipline-switches.js")).lock(words.join(" "), flags)),
    );
  addCommand(discipline, "unlock", "undo lock").action(async (flags) =>
    finish(await (await import("../discipline-switches.js")).unlock(flags)),
  );
  addCommand(discipline, "status", "show the switches, the hooks and the next reminder")
    .addOption(session("as this agent session has them"))
    .action(async (flags) => finish(await (await import("../discipline-status.js")).status(flags)));
  addCommand(discipline, "rules", "print the reminders with their passwords").action(async (flags) =>
    finish(await (await import("../discipline-status.js")).rules(flags)),
  );
  addCommand(discipline, "mark-rebased", "add the skip trailer to the old commits of a range that fail")
    .argument("<range>", "the commits, such as origin/main..HEAD")
    .action(async (range: string, flags) =>
      finish(await (await import("../discipline-mark.js")).mark(range, flags)),
    );
}

function sessionId(value: string): string {
  if (value.trim() !== "") return value;
  throw new InvalidArgumentError("Give the id that the agent shows for its session.");
}
