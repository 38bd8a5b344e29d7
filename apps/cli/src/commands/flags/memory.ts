import { type Command, Option } from "commander";
import { addStore } from "./memory-store.js";
import { addTextCommands } from "./memory-text.js";
import { type Finish, positiveInteger, repeated } from "./values.js";

/** Adds a subcommand of `vinaya memory`, with `--repo` and `--json`. `inMemoryRepo` takes its flags. */
export type AddSubcommand = (name: string, description: string) => Command;

export function addMemory(program: Command, finish: Finish): void {
  const memory = program.command("memory").description("keep and look up the reasons behind changes");
  const sub: AddSubcommand = (name, description) =>
    memory
      .command(name)
      .description(description)
      .option("--repo <dir>", "the repository, if not the one around this folder")
      .option("--json", "print one JSON document");

  addRecall(sub, finish);
  addVerify(sub, finish);
  addStore(sub, finish);
  addTextCommands(sub, finish);
}

function addRecall(sub: AddSubcommand, finish: Finish): void {
  sub("recall", "look up memory in the store, the commits and the merged pull requests")
    .option("--match <regex>", "only what matches, in any letter case")
    .option("--path <pathspec>", "only what concerns this path (repeatable)", repeated)
    .option("--top <n>", "only the first n of each source", positiveInteger)
    .option("--history", "include superseded records")
    .option("--since <when>", "only the commits from this age or date on, such as 7d or 2027-03-04")
    .option("-n, --limit <n>", "how many merged pull requests to fetch (default: 50)", positiveInteger)
    .option("--ref <ref>", "the history and store to read (default: HEAD)")
    .option("--no-store", "leave out the store")
    .option("--no-commit", "leave out the commits")
    .option("--no-pr", "leave out the pull requests")
    .action(async (flags) => finish(await (await import("../memory-recall.js")).recallMemory(flags)));
}

function addVerify(sub: AddSubcommand, finish: Finish): void {
  sub("verify", "tell whether a commit carries memory")
    .argument("[ref]", "the commit", "HEAD")
    .addOption(new Option("--merged", "fail only if a merge seems to have dropped it").conflicts("strict"))
    .option("--strict", "demand it among the trailers that git itself finds")
    .action(async (ref: string, flags) =>
      finish(await (await import("../memory-verify.js")).verify(ref, flags)),
    );
}
