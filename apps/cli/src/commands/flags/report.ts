import type { Command } from "commander";
import { withEventSource } from "./event-source.js";
import { addCommand, type Finish } from "./values.js";

export function addReport(program: Command, finish: Finish): void {
  const report = addCommand(program, "report", "sum up the logged events, and say what is worth acting on");
  withEventSource(report)
    .option("--html <file>", "write it as one page that works offline")
    .action(async (paths: string[], flags) =>
      finish(await (await import("../report.js")).report(paths, flags)),
    );
  report.options.find((option) => option.name() === "outcome")?.hideHelp();
}
