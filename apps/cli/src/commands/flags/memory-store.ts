import { Option } from "commander";
import { ENTRY_TYPES } from "../../../../../checks/formats/memory/store-entry.js";
import type { AddSubcommand } from "./memory.js";
import { type Finish, repeated } from "./values.js";

export function addStore(sub: AddSubcommand, finish: Finish): void {
  sub("add", "write a lasting lesson to the store")
    .argument("<name>", "in kebab case, such as retry-with-jitter")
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
    .option("--path <path>", "a file or folder that it is about; may be repeated", repeated)
    .option("--replace", "overwrite an entry of that name")
    .action(async (name: string, flags) =>
      finish(await (await import("../memory-store.js")).add(name, flags)),
    );
  sub("index", "rewrite the index in the store's README")
    .option("--validate-only", "only report what is wrong with the store")
    .action(async (flags) => finish(await (await import("../memory-store.js")).index(flags)));
}
