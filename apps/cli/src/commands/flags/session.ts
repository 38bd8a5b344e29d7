import { type Command, InvalidArgumentError, Option } from "commander";
import { addCommand, type Finish, forgeNumber } from "./values.js";

/** GitHub takes a title of 256 characters, and GitLab one of 255. */
const LONGEST_TITLE = 240;
const LONGEST_TEXT = 4000;

export function addSession(program: Command, finish: Finish): void {
  const session = program
    .command("session")
    .description("work on an Issue, from the first edit to the last push");
  const commands = () => import("../session.js");

  addCommand(session, "start", "open this worktree's session, or resume it")
    .option("--issue <number>", "an open Issue to work on (repeatable)", issueNumbers)
    .option("-t, --title <text>", "create an Issue with this title, if the session has none", title)
    .option("--done-when <text>", "what that Issue asks for", text)
    .option("--objective <text>", "something to achieve (repeatable)", texts)
    .action(async (flags) => finish(await (await commands()).start(flags)));
  addCommand(session, "status", "show the session, without asking the network").action(async (flags) =>
    finish(await (await commands()).status(flags)),
  );
  addCommand(session, "note", "record something for the next session")
    .argument("<text>", "the note", text)
    .addOption(
      new Option("--kind <kind>", "what it is").choices(["action", "objective", "next"]).default("action"),
    )
    .option("--post", "also comment on the session's Issues")
    .action(async (note: string, flags) => finish(await (await commands()).note(note, flags)));
  addCommand(session, "end", "check that all is pushed, save the context and close the Issues")
    .option("--next <text>", "a step for the next session (repeatable)", texts)
    .option("--close <number>", "also close this Issue of the session (repeatable)", issueNumbers)
    .option("--keep-open", "close no Issue")
    .action(async (flags) => finish(await (await commands()).end(flags)));
  addCommand(session, "review", "clear a level 4 violation, which unlocks the session")
    .argument("<violation-id>", "its id, as vinaya session status shows it")
    .requiredOption("--reason <text>", "why it can stand", text)
    .action(async (id: string, flags) => finish(await (await commands()).review(id, flags)));
}

function issueNumbers(value: string, earlier: number[] = []): number[] {
  return [...earlier, forgeNumber(value)];
}

function within(most: number, value: string): string {
  if (value === "") throw new InvalidArgumentError("Give some text.");
  if (value.length > most) throw new InvalidArgumentError(`Shorten it to ${most} characters.`);
  return value;
}

function title(value: string): string {
  return within(LONGEST_TITLE, value.replace(/[\s\p{Cc}]+/gu, " ").trim());
}

function text(value: string): string {
  return within(LONGEST_TEXT, value.replaceAll("\r\n", "\n").trim());
}

function texts(value: string, earlier: string[] = []): string[] {
  return [...earlier, text(value)];
}
