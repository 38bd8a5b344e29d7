import { type Command, Option } from "commander";
import { commaSeparated, type Finish, positiveInteger } from "./values.js";

export function addPr(program: Command, finish: Finish): void {
  const pr = program
    .command("pr")
    .description("check a pull request's text, then send it")
    .helpCommand(false);
  const number = ["[number]", "the pull request; by default the open one of this branch"] as const;
  const sending = (name: string, description: string): Command =>
    pr
      .command(name)
      .description(description)
      .option("-t, --title <text>", "the title")
      .addOption(new Option("-b, --body <text>", "the body").conflicts("bodyFile"))
      .option("-F, --body-file <path>", "the file that holds the body, or - for standard input")
      .option("-B, --base <branch>", "the remote's branch to merge into")
      .option("-l, --label <names>", "add labels", commaSeparated)
      .option("-a, --assignee <logins>", "assign people; @me is you", commaSeparated)
      .option("-r, --reviewer <logins>", "ask people, or org/team, for a review", commaSeparated)
      .option("--memory", "build the body's Memory section and footer from the commits")
      .option("--validate-only", "run the checks and send nothing")
      .option("--json", "print one JSON document");

  sending("create", "open a pull request if its body passes the checks")
    .option("-H, --head <branch>", "the branch to merge, or owner:branch; by default the current one")
    .option("-d, --draft", "open it as a draft")
    .option("-f, --fill", "take the title and the text from the commits")
    .action(async (flags) => finish(await (await import("../pr-create.js")).prCreate(flags)));
  sending("edit", "change a pull request if its body passes the checks")
    .argument(...number, positiveInteger)
    .action(async (n, flags) => finish(await (await import("../pr-edit.js")).prEdit(n, flags)));
  pr.command("draft")
    .description("edit or print the body kept for this branch, which hooks read")
    .option("--add <line>", "append the line unless it is there", (line, lines: string[] = []) => [
      ...lines,
      line,
    ])
    .option("-H, --head <branch>", "the draft of that branch instead")
    .option("--json", "print one JSON document")
    .action(async (flags) => finish(await (await import("../pr-draft.js")).prDraft(flags)));
  pr.command("report")
    .description("run the checks and describe the result in an evidence block")
    .argument(...number, positiveInteger)
    .option("--write <file>", "put the block in this file")
    .addOption(new Option("--push", "put the block in the pull request's body").conflicts(["write", "base"]))
    .option("-B, --base <branch>", "the remote's branch to compare with")
    .option("--validate-only", "run the checks and write nothing")
    .option("--json", "print one JSON document")
    .action(async (n, flags) => finish(await (await import("../pr-report.js")).prReport(n, flags)));
}
