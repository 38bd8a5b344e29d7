import type { Command } from "commander";
import type { Finish } from "./values.js";

export function addCache(program: Command, finish: Finish): void {
  const cache = program
    .command("cache")
    .description("show or clear remembered results and scratch checkouts");
  cache
    .command("status")
    .description("show where they are and how much room they take")
    .option("--json", "print one JSON document")
    .action(async (flags) => finish(await (await import("../cache.js")).cacheStatus(flags)));
  cache
    .command("clear")
    .description("remove them")
    .option("--json", "print one JSON document")
    .action(async (flags) => finish(await (await import("../cache.js")).cacheClear(flags)));
}
