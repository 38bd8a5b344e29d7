import { type Command, Option } from "commander";
import { addCommand, commaSeparated, type Finish, filled, forgeNumber, repeated } from "./values.js";

export function addPr(program: Command, finish: Finish): void {
  const pr = program.command("pr").description("check a pull request's text, then send it");
  const number = ["[number]", "the pull request (default: the open one of this branch)"] as const;
  const sending = (name: string, description: string): Command =>
    addCommand(pr, name, description)
      .option("-t, --title <text>", "the title")
      .addOption(new Option("-b, --body <text>", "the body").conflicts("bodyFile"))
      .option("-F, --body-file <file>", "the file that holds the body, or - for standard input")
      .option("-B, --base <branch>", "the remote's branch to merge into")
      .option("-l, --label <names>", "add labels", commaSeparated)
      .option("-a, --assignee <logins>", "assign people; @me is you", commaSeparated)
      .option("-r, --reviewer <logins>", "ask people, or org/team, for a review", commaSeparated)
      .option("--memory", "build the body's Memory section and footer from the commits")
      .option("--validate-only", "run the checks and send nothing");

  sending("create", "open a pull request if its body passes the checks")
    .option("-H, --head <branch>", "the branch to merge, or owner:branch (default: the current one)")
    .option("-d, --draft", "open it as a draft")
    .option("-f, --fill", "take the title and the body from the commits")
    .action(async (flags) => finish(await (await import("../pr-create.js")).prCreate(flags)));
  sending("edit", "change a pull request if its body passes the checks")
    .argument(...number, forgeNumber)
    .action(async (n, flags) => finish(await (await import("../pr-edit.js")).prEdit(n, flags)));
  addCommand(pr, "draft", "edit or print the body kept for this branch, which hooks read")
    .option("--add <line>", "append the line unless it is there (repeatable)", repeated)
    .option("-H, --head <branch>", "the draft of that branch instead", filled)
    .action(async (flags) => finish(await (await import("../pr-draft.js")).prDraft(flags)));
  addCommand(pr, "report", "run the checks and describe the result in an evidence block")
    .argument(...number, forgeNumber)
    .option("--write <file>", "put the block in this file")
    .addOption(new Option("--push", "put the block in the pull request's body").conflicts(["write", "base"]))
    .option("-B, --base <branch>", "the remote's branch to compare with")
    .option("--validate-only", "run the checks and write nothing")
    .action(async (n, flags) => finish(await (await import("../pr-report.js")).prReport(n, flags)));
}
