import { counted } from "../../../../checks/kit/index.js";
import { type Exported, exportEvents } from "../events/export/run.js";
import { readCollector } from "../events/export/settings.js";
import { warningsOf } from "../events/reader.js";
import { printJson, printProblem, problemJson, say } from "../output/print.js";
import { interruptible, signalExitCode } from "../system/interrupt.js";
import { openEventSource, warn } from "./event-source.js";
import type { EventSourceFlags } from "./flags/event-source.js";

interface Flags extends EventSourceFlags {
  dryRun?: boolean;
  json?: boolean;
}

const NO_REPOSITORY = {
  code: "export-no-repository",
  message: "An export keeps its record of what was sent in a repository, and this folder is in none.",
  hint: "Run it in a clone, and name the event files by their paths.",
};

export async function exportLog(paths: string[], flags: Flags): Promise<number> {
  const { json = false, dryRun = false } = flags;
  const collector = readCollector(process.env);
  if (!collector.ok) return printProblem(collector.problem, { json });
  const source = await openEventSource(paths, flags);
  if (!source.ok) return printProblem(source.problem, { json });
  const { repo, files, filter } = source.value;
  if (repo === undefined) return printProblem(NO_REPOSITORY, { json });

  return interruptible(async (signal) => {
    const outcome = await exportEvents({ repo, files, filter, collector: collector.value, dryRun, signal });
    if (!outcome.ok)
      return printProblem(outcome.problem, {
        json,
        exitCode: outcome.problem.code === "export-busy" ? 3 : 2,
      });
    const { counts, refusals, record, tally, stop } = outcome.value;
    const endpoint = collector.value.url.origin;
    const warnings = [...source.value.warnings, ...warningsOf(tally), ...outcome.value.warnings];
    const { unreadable, newer } = tally;
    const error = stop && problemJson(stop);
    if (json)
      printJson({ endpoint, dryRun, ...counts, unreadable, newer, refusals, record, warnings, error });
    else say("stdout", summary(outcome.value, endpoint, dryRun));
    warn(warnings);
    if (stop) return printProblem(stop, { exitCode: signal.aborted ? signalExitCode(signal.reason) : 3 });
    return counts.refused + counts.rejected > 0 ? 1 : 0;
  });
}

function summary(
  { counts: { sent, sentBefore, unsent } }: Exported,
  endpoint: string,
  dryRun: boolean,
): string {
  const before = sentBefore > 0 ? ` It already had ${sentBefore}.` : "";
  if (sent + unsent === 0) return `Nothing to send to ${endpoint}.${before}`;
  if (dryRun) return `Would send ${counted(unsent, "event")} to ${endpoint}.${before}`;
  const left = unsent > 0 ? ` Left for the next export: ${unsent}.` : "";
  return `Sent ${counted(sent, "event")} to ${endpoint}.${before}${left}`;
}
