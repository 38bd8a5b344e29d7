import type { Command } from "commander";
import { withEventSource } from "./event-source.js";
import { addCommand, type Finish } from "./values.js";

export function addLogExport(log: Command, finish: Finish): void {
  const command = addCommand(log, "export", "send the events not yet sent to an OpenTelemetry collector");
  withEventSource(command)
    .requiredOption("--otlp", "use OTLP over HTTP, to the collector that OTEL_EXPORTER_OTLP_ENDPOINT names")
    .option("--dry-run", "count what would be sent, and send nothing")
    .action(async (paths: string[], flags) =>
      finish(await (await import("../log-export.js")).exportLog(paths, flags)),
    );
}
