import type { Command } from "commander";
import { commaSeparated, type Finish } from "./values.js";

export function addReplay(program: Command, finish: Finish): void {
  program
    .command("replay")
    .description("list the past commits that today's or a draft policy would have refused")
    .argument("<range...>", "the commits, as for git log: main~50..main, or HEAD for all")
    .option("--config <file>", "a draft policy to use in place of the one on disk")
    .option("--check <name>", "replay only this check; may be repeated", commaSeparated)
    .option("--no-cache", "neither read nor write the result cache")
    .option("--verbose", "list every commit and finding, with the cures")
    .option("--json", "print one JSON document")
    .action(async (range: string[], flags) =>
      finish(await (await import("../replay.js")).replayRange(range, flags)),
    );
}
