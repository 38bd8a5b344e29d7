import { type Command, Option } from "commander";
import { ENTRY_TYPES } from "../../../../../checks/formats/memory/store-entry.js";
import { addCommand, type Finish, filledEach, positiveInteger, repeated } from "./values.js";

/** Adds a subcommand of `vinaya memory`, with `--repo` and `--json`. `inMemoryRepo` takes its flags. */
type AddSubcommand = (name: string, description: string) => Command;

export function addMemory(program: Command, finish: Finish): void {
  const memory = program.command("memory").description("keep and look up the reasons behind changes");
  const sub: AddSubcommand = (name, description) =>
    addCommand(memory, name, description).option(
      "--repo <folder>",
      "the repository (default: the one around the current folder)",
    );

  addRecall(sub, finish);
  addVerify(sub, finish);
  addStore(sub, finish);
  addTextCommands(sub, finish);
}

function addRecall(sub: AddSubcommand, finish: Finish): void {
  sub("recall", "look up memory in the store, the commits and the merged pull requests")
    .option("--match <regex>", "only what matches, in any letter case")
    .option("--path <path>", "only what concerns this path or git pathspec (repeatable)", repeated)
    .option("--top <n>", "only the first n of each source", positiveInteger)
    .option("--history", "include superseded records")
    .option("--since <when>", "only the commits from this age or date on, such as 7d or 2027-03-04")
    .option("-n, --limit <n>", "fetch only the latest n merged pull requests (default: 50)", positiveInteger)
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

function addStore(sub: AddSubcommand, finish: Finish): void {
  sub("add", "write a lasting lesson to the store")
    .argument("<name>", "the entry's name in kebab case, such as retry-with-jitter")
    .addOption(
      // It is judged with the entry, since Commander's refusal would repeat a text that has not been scanned.
      new Option("--type <type>", "its kind")
        .choices(ENTRY_TYPES)
        .argParser((type) => type.toLowerCase())
        .makeOptionMandatory(),
    )
    .requiredOption("--description <text>", "the lesson in one line")
    .addOption(new Option("-b, --body <text>", "the lesson in full").conflicts("from"))
    .option("--from <ref>", "take the text from this commit's memory")
    .option("--path <path>", "a file or folder that it is about (repeatable)", filledEach)
    .option("--replace", "overwrite an entry of that name")
    .action(async (name: string, flags) =>
      finish(await (await import("../memory-store.js")).add(name, flags)),
    );
  sub("index", "rewrite the index in the store's README")
    .option("--validate-only", "check the store, and write nothing")
    .action(async (flags) => finish(await (await import("../memory-store.js")).index(flags)));
}

function addTextCommands(sub: AddSubcommand, finish: Finish): void {
  sub("pr-body", "print a pull request's body with the memory of this branch in it")
    .requiredOption("-B, --base <ref>", "what the pull request goes into")
    .option("-F, --body-file <file>", "the file that holds the body (default: standard input)")
    .action(async (flags) => finish(await (await import("../memory-pr-body.js")).prBody(flags)));
  sub("scan", "look for secrets and private terms in a text")
    .option("-F, --file <file>", "the file that holds the text (default: standard input)")
    .option("--denylist <file>", "the private terms, one on each line")
    .action(async (flags) => finish(await (await import("../memory-scan.js")).scan(flags)));
}
