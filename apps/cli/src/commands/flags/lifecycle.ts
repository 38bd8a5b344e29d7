import { type Command, Option } from "commander";
import { addCommand, type Finish } from "./values.js";

/** A command that lists its changes and asks before it makes them. */
export function asking(parent: Command, name: string, description: string): Command {
  return addCommand(parent, name, description)
    .option("-y, --yes", "make the changes without asking")
    .option("--dry-run", "list the changes, and make none");
}

/** One that sets Vinaya up, and first tries the policy on the latest commits. */
function settingUp(parent: Command, name: string, description: string): Command {
  return asking(parent, name, description)
    .option("--trunk", "the team commits straight to the default branch")
    .option("--start-advisory", "let the rules that would have refused recent commits only warn")
    .addOption(
      new Option("--no-replay", "do not try the policy on recent commits").conflicts([
        "startAdvisory",
        "replayCommands",
      ]),
    );
}

export function addLifecycle(program: Command, finish: Finish): void {
  settingUp(program, "init", "set this repository up: config, git hooks and CI job")
    .option("--replay-commands", "also run the project's linters and type checks on the last few commits")
    .option("--hygiene", "switch on the pack that refuses secrets, large files, conflict markers and more")
    .option("--no-hygiene", "do not offer that pack")
    .option("--labels", "create the waiver labels on the forge")
    .option("--no-install", "write the files, but do not switch the hooks on")
    .action(async (flags) => finish(await (await import("../init.js")).init(flags)));
  settingUp(
    program,
    "migrate",
    "take over from lefthook, lint-staged, husky, pre-commit or commitlint",
  ).action(async (flags) => finish(await (await import("../migrate.js")).migrate(flags)));
  addCommand(program, "install", "switch the git hooks on in this clone").action(async (flags) =>
    finish(await (await import("../install.js")).install(flags)),
  );
  asking(program, "upgrade", "bring the hooks and the CI job in line with the config and this version")
    .option("--no-install", "write the files, but do not switch the hooks on")
    .action(async (flags) => finish(await (await import("../upgrade.js")).upgrade(flags)));
  asking(program, "eject", "remove what init added, and put back the hooks that were there").action(
    async (flags) => finish(await (await import("../eject.js")).eject(flags)),
  );
  addCommand(program, "doctor", "report what is wrong with the set-up, and how to cure it").action(
    async (flags) => finish(await (await import("../doctor.js")).doctor(flags)),
  );
  const starters = program.command("new").description("start something of your own");
  addCommand(starters, "check", "write a starter check and add it to the config")
    .argument("<owner/name>", "the check's name, such as team/no-debug")
    .action(async (name: string, flags) =>
      finish(await (await import("../new-check.js")).newCheck(name, flags)),
    );
}
