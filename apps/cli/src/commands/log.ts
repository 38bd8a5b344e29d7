import { readEvents, warningsOf } from "../events/reader.js";
import { printProblem, say } from "../output/print.js";
import { openEventSource, warn } from "./event-source.js";
import type { EventSourceFlags } from "./flags/event-source.js";

export async function showLog(paths: string[], flags: EventSourceFlags): Promise<number> {
  const source = await openEventSource(paths, flags);
  if (!source.ok) return printProblem(source.problem);
  const { entries, tally } = readEvents(source.value.files, source.value.filter);
  for (const { line } of entries) say("stdout", line);
  warn([...source.value.warnings, ...warningsOf(tally)]);
  return 0;
}
