import { type Command, Option } from "commander";
import { addCommand, commaSeparated, type Finish, forgeNumber } from "./values.js";

export function addIssue(program: Command, finish: Finish): void {
  const issue = program.command("issue").description("check a task's Issue or brief, then send it");
  const number = ["<number>", "the Issue", forgeNumber] as const;
  const sending = (name: string, description: string, text: string): Command =>
    addCommand(issue, name, description)
      .addOption(new Option("-b, --body <text>", `the ${text}`).conflicts("bodyFile"))
      .option("-F, --body-file <file>", `the file that holds the ${text}, or - for standard input`)
      .option("--validate-only", "run the checks and send nothing");
  const writing = (name: string, description: string): Command =>
    sending(name, description, "body")
      .option("-t, --title <text>", "the title")
      .option("-l, --label <names>", "add labels", commaSeparated)
      .option("-a, --assignee <logins>", "assign people; @me is you", commaSeparated)
      .option("-m, --milestone <title>", "put it in this open Milestone");

  writing("create", "open an Issue; a task must pass the checks").action(async (flags) =>
    finish(await (await import("../issue-create.js")).issueCreate(flags)),
  );
  writing("edit", "change an Issue; a task must pass the checks afterwards")
    .argument(...number)
    .option("--remove-label <names>", "take labels off", commaSeparated)
    .action(async (n, flags) => finish(await (await import("../issue-edit.js")).issueEdit(n, flags)));
  sending("brief", "check a task's brief and freeze it on the Issue, as a principal", "brief")
    .argument(...number)
    .action(async (n, flags) => finish(await (await import("../issue-brief.js")).issueBrief(n, flags)));
}
