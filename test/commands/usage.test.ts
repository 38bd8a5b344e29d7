import { expect, test } from "vitest";
import { runCommand } from "../../apps/cli/src/commands/dispatch.js";
import { wantsJson } from "../../apps/cli/src/output/print.js";

test.each([
  ["chekc", '"chekc" is no command of vinaya.', "Did you mean vinaya check? See: vinaya --help"],
  ["recall", '"recall" is no command of vinaya.', "Did you mean vinaya memory recall?"],
  ["pr merge", '"merge" is no command of vinaya pr.', "The commands are create, edit, draft, report."],
  ["help check", '"help" is no command of vinaya.', "Write it as: vinaya check --help"],
  ["--json check", "--json is no flag of vinaya.", "Flags follow the command"],
  ["check --stagd", "--stagd is no flag of vinaya check.", "Did you mean --staged? See: vinaya check --help"],
  ["check --tokn=secret", "--tokn is no flag of vinaya check.", "Leave it out."],
  ["--verison", "--verison is no flag of vinaya.", "Did you mean --version?"],
  ["log prun --older-than 1d", "--older-than is no flag of vinaya log.", "It belongs to vinaya log prune."],
  ["log --check=", '--check cannot take "".', "Give a value, or leave the flag out."],
  ["pr draft --head=", '--head cannot take "".', "Give a value, or leave the flag out."],
  ["check --all=yes", "--all takes no value.", "Write it as --all alone."],
  ["session note -!secret", "An argument starts with a dash, and is no flag.", "put -- before it"],
  ["check --base", "--base needs a value.", "Write it as --base <ref>: measure"],
  ["log prune", "--older-than is missing.", "--older-than <when>: an age such as 90d"],
  ["check --staged --worktree", "--staged cannot be used with --worktree.", "Leave out one of them."],
  ["check --parallel it's", `--parallel cannot take "it's".`, "Give a whole number from 1."],
  ["pr edit x", '<number> cannot take "x".', "Give a whole number from 1."],
  ["completion csh", '<shell> cannot take "csh".', "Give one of bash, zsh, fish."],
  [`session note ${"x".repeat(4001)}`, `<text> cannot take "${"x".repeat(60)}…".`, "Shorten it to 4000"],
  ["agent install", "<agent> is missing, for the coding agent: claude, codex, cursor.", "<agent>"],
  [
    "session note two words",
    "There are too many arguments: vinaya session note takes one, and got 2.",
    "in quotes",
  ],
  [
    "commit --json grant now",
    "There are too many arguments: vinaya commit grant takes none, and got 1.",
    "commit grant --help",
  ],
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
