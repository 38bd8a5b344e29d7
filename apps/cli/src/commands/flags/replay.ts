import type { Command } from "commander";
import { addCommand, type Finish, filledList } from "./values.js";

export function addReplay(program: Command, finish: Finish): void {
  addCommand(program, "replay", "list the past commits that today's or a draft policy would have refused")
    .argument("<range...>", "the commits, as for git log: main~50..main, or HEAD for all")
    .option("--config <file>", "a draft policy to use in place of the one on disk")
    .option("--check <names>", "only these checks, separated by commas", filledList)
    .option("--no-cache", "run every check, even one that passed on this content before")
    .option("--verbose", "list every commit and finding, with the cures")
    .action(async (range: string[], flags) =>
      finish(await (await import("../replay.js")).replayRange(range, flags)),
    );
}
