import { expect, test } from "vitest";
import { runCommand } from "../../apps/cli/src/commands/dispatch.js";
import { wantsJson } from "../../apps/cli/src/output/print.js";

test.each([
  ["chekc", 'vinaya has no command "chekc".', "Did you mean vinaya check? See: vinaya --help"],
  ["recall", 'vinaya has no command "recall".', "Did you mean vinaya memory recall?"],
  ["pr merge", 'vinaya pr has no command "merge".', "The commands are create, edit, draft, report."],
  ["help check", 'vinaya has no command "help".', "Write it as: vinaya check --help"],
  ["--json check", "vinaya has no flag --json.", "Flags follow the command"],
  ["check --stagd", "vinaya check has no flag --stagd.", "Did you mean --staged? See: vinaya check --help"],
  ["check --tokn=secret", "vinaya check has no flag --tokn.", "Leave it out."],
  ["check --all=yes", "--all takes no value.", "Write it as --all alone."],
  ["session note -!secret", "An argument starts with a dash, and is no flag.", "put -- before it"],
  ["check --base", "--base needs a value.", "Write it as --base <ref>: measure"],
  ["log prune", "vinaya log prune needs --older-than.", "--older-than <when>: an age such as 90d"],
  ["check --staged --worktree", "--staged cannot be used with --worktree.", "Leave out one of them."],
  ["check --parallel it's", `--parallel cannot take "it's".`, "Give a whole number from 1."],
  ["pr edit x", '<number> cannot take "x".', "Give a whole number from 1."],
  ["completion csh", '<shell> cannot take "csh".', "Give one of bash, zsh, fish."],
  [`session note ${"x".repeat(4001)}`, `<text> cannot take "${"x".repeat(60)}…".`, "Shorten it to 4000"],
  [
    "agent install",
    "vinaya agent install needs <agent>: the coding agent: claude, codex, cursor.",
    "<agent>",
  ],
  ["session note two words", "vinaya session note takes one argument, and got 2.", "goes in quotes"],
  ["commit --json grant now", "vinaya commit grant takes no argument, and got 1.", "commit grant --help"],
  [
    "commit -a",
    "--all is not accepted: vinaya commit takes only the files that are listed after --.",
    "Leave it",
  ],
])("a wrong command line is answered with its cause and cure (%#)", async (line, message, cure) => {
  expect(await runCommand(line.split(" "))).toEqual({
    code: "usage",
    message,
    hint: expect.stringContaining(cure),
  });
});

test("a --json after the two dashes is not ours", () => {
  expect(wantsJson(["test", "--json", "--", "jest"])).toBe(true);
  expect(wantsJson(["test", "--", "jest", "--json"])).toBe(false);
});
