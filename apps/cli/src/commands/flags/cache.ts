import type { Command } from "commander";
import { addCommand, type Finish } from "./values.js";

export function addCache(program: Command, finish: Finish): void {
  const cache = program
    .command("cache")
    .description("show or clear remembered results and scratch checkouts");
  addCommand(cache, "status", "show where they are and how much room they take").action(async (flags) =>
    finish(await (await import("../cache.js")).cacheStatus(flags)),
  );
  addCommand(cache, "clear", "remove them").action(async (flags) =>
    finish(await (await import("../cache.js")).cacheClear(flags)),
  );
}
