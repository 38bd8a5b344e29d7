import type { Command } from "commander";
import { withEventSource } from "./event-source.js";
import { addLogExport } from "./log-export.js";
import { addCommand, type Finish, positiveInteger } from "./values.js";

export function addLog(program: Command, finish: Finish): void {
  const log = addCommand(program, "log", "list, prune or export the logged events");
  withEventSource(log)
    .option(
      "-n, --limit <n>",
      "only the latest n (default: 50, or all with --json or --since)",
      positiveInteger,
    )
    .option("--no-limit", "list every event that matches")
    .hook("preSubcommand", refuseEarlyFlags)
    .action(async (paths: string[], flags) =>
      finish(await (await import("../log.js")).showLog(paths, flags)),
    );
  addCommand(log, "prune", "delete old events from this repository's log")
    .requiredOption("--older-than <when>", "an age such as 90d, or a date")
    .option("--include-unsent", "also delete what vinaya log export has yet to send")
    .option("--dry-run", "count what would be deleted, and delete nothing")
    .action(async (flags) => finish(await (await import("../log-prune.js")).pruneLog(flags)));
  addLogExport(log, finish);
}

/** They would be dropped without a word, and a prune or an export would then take more than was meant. */
function refuseEarlyFlags(log: Command, chosen: Command): void {
  if (Object.keys(log.opts()).length > 0)
    log.error(`A flag stands before "${chosen.name()}".
Put it after.`);
}
